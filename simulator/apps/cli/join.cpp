// simrob join: take a seat in someone else's shared run.
#include <fmt/format.h>

#include "apps/cli/window/guest_source.hpp"
#include "apps/cli/window/player.hpp"
#include "runtime/platform/application/interruption.hpp"
#include "runtime/platform/environment.hpp"
#include "tools/share/guest_report.hpp"

namespace simrob::host {
namespace {

struct JoinOptions {
    std::string address;
    std::string token;
    std::string name;
    std::string duration;
    std::vector<std::string> requests;
    PlayOptions play;

    share::JoinRequest parsed() const {
        const std::size_t slash = address.find('/');
        const std::string place = address.substr(0, slash);
        const Location location = Location::in_option(place);
        share::JoinRequest request{share::Address::parse(place, location), token, name};
        if (token.empty() && slash != std::string::npos) request.token = address.substr(slash + 1);
        if (request.token.empty()) request.token = environment_variable("SIMROB_TOKEN").value_or("");
        if (request.token.empty()) {
            throw InputError(location,
                             "joining needs a token; give the whole HOST:PORT/TOKEN that the host printed, or --token");
        }
        return request;
    }

    std::vector<Json> parsed_requests() const {
        constexpr std::size_t longest = share::longest_request - 24;  // room for an id
        std::vector<Json> all;
        for (const std::string& typed : requests) {
            all.push_back(typed.size() <= longest ? Json::parse(typed, nullptr, false) : Json());
            if (all.back().is_object()) continue;
            throw InputError(
                Location::in_option("--send"),
                fmt::format(R"(expected a JSON object of at most {} bytes, such as {{"type": "walk", "to": [2, 1]}})",
                            longest));
        }
        return all;
    }
};

ExitStatus join_shared_run(const JoinOptions& options, const Console& console) {
    options.play.check();
    const share::JoinRequest request = options.parsed();
    std::vector<Json> requests = options.parsed_requests();
    const double duration =
        options.duration.empty() ? infinity : read_option("--duration", options.duration, rule::time.at_least(0));
    const bool draws = wants_graphics(options.play, console);
    if ((!options.duration.empty() || !requests.empty()) && options.play.opens_window()) {
        throw InputError(Location::in_option(requests.empty() ? "--duration" : "--send"),
                         "this is for scripts; add --headless");
    }

    share::Client client(request);
    console.note(share::printable(fmt::format("joined {} as {}", client.run().scenario, client.seat().name)));
    defer_interruptions();
    GuestSource source(client, std::move(requests), duration);
    if (draws) draw(source, options.play, console);
    while (!draws && !source.ending() && !source.interrupted()) {
        source.advance();
    }
    if (const std::string failure = client.failure(); !failure.empty()) throw LinkError(failure);
    for (const std::string& refusal : source.refusals()) {
        console.note("refused: " + refusal);
    }
    console.print(console.json ? share::report_as_json(client, source.refusals()) : share::report_as_text(client));
    honour_interruption();
    return source.refusals().empty() ? ExitStatus::ok : ExitStatus::not_met;
}

}  // namespace

Subcommand join_subcommand() {
    const auto options = std::make_shared<JoinOptions>();
    Subcommand command{
        "join",
        "Join a run that someone shares with `simrob run --share`",
        {"simrob join 127.0.0.1:7171/TOKEN --name Maria",
         "simrob join 7171 --token TOKEN --headless --duration 5 --json"},
        {{"ADDRESS", &options->address, "", "HOST:PORT/TOKEN, as the host printed it", true},
         {"--token", &options->token, "TOKEN",
          "The token, if the address does not include it (default: the variable SIMROB_TOKEN)"},
         {"--name", &options->name, "NAME", "Your name, as the other users see it"},
         {"--send", &options->requests, "JSON", "With --headless: send this request after joining"},
         {"--duration", &options->duration, "S", "With --headless: leave after this much simulated time"}},
        [options](const Console& console) { return join_shared_run(*options, console); }};
    options->play.add_to(command.options);
    std::erase_if(command.options,  // the host keeps the time
                  [](const Option& option) { return option.name == "--video" || option.name == "--speed"; });
    std::ranges::find(command.options, "--headless", &Option::name)->help = "Open no window";
    return command;
}

}  // namespace simrob::host

#include "apps/cli/share_options.hpp"

#include <fmt/format.h>

#include "apps/cli/window/host_source.hpp"
#include "runtime/platform/application/interruption.hpp"

namespace simrob::host {
namespace {

void print_invitations(const share::Server& server, const Console& console) {
    std::size_t width = 0;
    for (const share::Invitation& invitation : server.invitations()) {
        width = std::max(width, invitation.seat.name.size());
    }
    std::string text = "Give each guest the command for their seat:";
    for (const auto& [seat, token] : server.invitations()) {
        text += fmt::format("\n  {:{}}  simrob join {}/{}", seat.name, width, server.socket().address.to_text(), token);
    }
    console.note(text);
    if (!server.socket().is_loopback)
        console.warn(
            {"other computers can connect, and nothing is encrypted; if you do not trust the network, leave out the "
             "host in --listen and use an ssh tunnel"});
}

}  // namespace

void ShareOptions::add_to(std::vector<Option>& options) {
    options.insert(
        options.end(),
        {{"--share", &is_on, "", "Run in real time, and let other users take part with `simrob join`"},
         {"--listen", &listen, "[HOST:]PORT", "The address for guests (default: a free port, for this computer only)"},
         {"--seat", &seats, "SEAT", "What guests may do: watch, direct, walk:PERSON or drive:ROBOT"}});
}

void ShareOptions::check() const {
    if (is_on || (listen.empty() && seats.empty())) return;
    throw InputError(Location::in_option(listen.empty() ? "--seat" : "--listen"),
                     "this needs --share; add that, or leave it out");
}

ExitStatus host_shared_run(const RunOptions& options, const ShareOptions& sharing, const Console& console) {
    options.check_live_outputs();
    PlayOptions play = options.play;
    const std::string speed = std::exchange(play.speed, {});
    const share::ShareRequest request{
        options.parsed(console),
        sharing.listen.empty()
            ? share::Address()
            : share::Address::parse(sharing.listen, Location::in_option("--listen " + sharing.listen)),
        sharing.seats, speed.empty() ? 1 : read_option("--speed", speed, rule::number.between(0.01, 100)),
        was_interrupted};
    const bool draws = wants_graphics(play, console);
    share::SharedRun run(request);
    print_invitations(run.server(), console);
    if (draws) {
        HostSource source(run);
        draw(source, play, console);
        source.finish();
    } else {
        run.perform([](const Snapshot& /*frame*/) {});
    }
    return exit_status_for(run.outcome);
}

}  // namespace simrob::host

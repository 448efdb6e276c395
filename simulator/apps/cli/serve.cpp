// simrob serve: a simulated robot stands in for a real one.
#include "apps/cli/link_options.hpp"
#include "apps/cli/output_options.hpp"
#include "runtime/platform/application/interruption.hpp"
#include "tools/run/served_run.hpp"

namespace simrob::host {
namespace {

struct ServeOptions {
    RunOptions run;
    LinkOptions link;
    bool lockstep = false;
    std::string delay = "0";
    std::string loss = "0";
    std::string corruption = "0";
    std::string cut_at;

    DeviceServerOptions server() const {
        LineFaults faults{to_micros(read_option("--delay", delay, rule::time.between(0, 10))),
                          read_option("--loss", loss, rule::share), read_option("--corrupt", corruption, rule::share)};
        if (!cut_at.empty()) faults.cut_at = to_micros(read_option("--cut-at", cut_at, rule::time));
        return {lockstep, faults, run.scenario.parsed().seed};
    }
};

ExitStatus serve_scenario(const ServeOptions& options, const Console& console) {
    options.run.check_live_outputs();
    const ServeRequest request{options.run.parsed(console), options.link.parsed(), options.server(), was_interrupted};
    const ExitStatus status = play_paced(*start_served_run(request), options.run.play, console);
    honour_interruption();
    return status;
}

}  // namespace

Subcommand serve_subcommand() {
    const auto options = std::make_shared<ServeOptions>();
    Subcommand command{
        "serve",
        "Simulate a real robot, so that `simrob drive` can connect to it",
        {"simrob serve parking --link tcp:7070", "simrob serve office --link serial:./robot --delay 50ms --loss 5%"},
        {{"SCENARIO", &options->run.scenario.name, "",
          "The scenario. `simrob drive` controls its first robot, and any other robots run their own controllers",
          true},
         {"--lockstep", &options->lockstep, "",
          "Let `simrob drive` control the clock. The run is then repeatable, and as fast as both programs allow"},
         {"--delay", &options->delay, "S", "Delay the messages in each direction by this time, such as 50ms"},
         {"--loss", &options->loss, "FRACTION", "Lose this fraction of the messages in each direction, such as 5%"},
         {"--corrupt", &options->corruption, "FRACTION", "Damage this fraction of the messages in each direction"},
         {"--cut-at", &options->cut_at, "S", "Cut the link this long after `simrob drive` connects"}},
        [options](const Console& console) { return serve_scenario(*options, console); }};
    options->link.add_to(
        command.options,
        "Where to listen: tcp:PORT (this computer only), tcp:HOST:PORT, serial:PATH (created if needed), or pty");
    options->run.add_to(command.options);
    return command;
}

}  // namespace simrob::host

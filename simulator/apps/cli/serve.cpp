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
        "Put a simulated robot behind the link, for `simrob drive`",
        {"simrob serve parking --link tcp:7070", "simrob serve office --link serial:./robot --delay 50ms --loss 5%"},
        {{"SCENARIO", &options->run.scenario.name, "",
          "Its first robot is served, and any others run their controllers", true},
         {"--lockstep", &options->lockstep, "", "Let `drive` keep time: as fast as both can go, and repeatably"},
         {"--delay", &options->delay, "S", "In each direction, such as 50ms"},
         {"--loss", &options->loss, "SHARE", "Of the frames in each direction, such as 5%"},
         {"--corrupt", &options->corruption, "SHARE", "Likewise"},
         {"--cut-at", &options->cut_at, "S", "Let nothing through from this long after the host connects"}},
        [options](const Console& console) { return serve_scenario(*options, console); }};
    options->link.add_to(command.options, "tcp:PORT on loopback, tcp:HOST:PORT, serial:PATH to make or use, or pty");
    options->run.add_to(command.options);
    return command;
}

}  // namespace simrob::host

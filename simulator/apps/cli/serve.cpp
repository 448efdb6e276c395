// simrob serve: a simulated robot stands in for a real one.
#include "apps/cli/link_options.hpp"
#include "apps/cli/real_time_source.hpp"
#include "apps/cli/run_outputs.hpp"
#include "runtime/link/device_server.hpp"
#include "runtime/platform/application/interruption.hpp"
#include "runtime/simulation/served_robot.hpp"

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

    DeviceServerOptions stand() const {
        LineFaults faults{to_micros(read_option("--delay", delay, rule::time.between(0, 10))),
                          read_option("--loss", loss, rule::share), read_option("--corrupt", corruption, rule::share)};
        if (!cut_at.empty()) faults.cut_at = to_micros(read_option("--cut-at", cut_at, rule::time));
        return {lockstep, faults, run.scenario.parsed_seed()};
    }
};

ExitStatus serve_scenario(const ServeOptions& options, const Console& console) {
    const RunOptions& common = options.run;
    common.check_live_outputs();
    const LinkAddress address = options.link.parsed();
    const DeviceServerOptions stand = options.stand();
    Workspace workspace;
    Scenario scenario = draw_scenario(common.scenario.source(), common.scenario, workspace.assets, console);
    if (scenario.robots.empty())
        throw InputError(Location::in_option(common.scenario.name), "there is no robot to serve; add one");
    std::vector<std::string> warnings;
    Simulation simulation(std::move(scenario), workspace.files, common.hosting.parsed(), warnings,
                          Simulation::FirstRobot::is_served);
    console.warn(warnings);
    const Episode& episode = simulation.episode();

    defer_interruptions();
    std::unique_ptr<Connection> connection = listen_at(address);
    RunOutputs outputs(
        common, models_of(episode), episode.scenario().world,
        [&] { return describe_run(common.scenario.name, common.scenario.overrides, episode); }, workspace, console);
    RealTimeSource source;
    ServedRobot robot(simulation, [&, write = outputs.observer()](const Snapshot& decided) {
        console.warn(simulation.take_warnings());
        if (write) write(decided);
        source.publish(decided);
    });

    ExitStatus status = ExitStatus::not_met;
    const auto job = [&]() -> std::optional<Ending> {
        console.note("serving on " + connection->address.to_text());
        const auto start = std::chrono::steady_clock::now();
        serve_device(robot, *connection, stand, [&] { return was_interrupted() || source.is_stop_wanted(); });
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
        connection.reset();
        console.warn(simulation.take_warnings());
        source.publish(simulation.snapshot());
        if (!robot.has_finished()) {
            outputs.abandon(simulation.snapshot());
            return std::nullopt;
        }
        status = exit_status_for(robot.result().outcome);
        return outputs.finish({robot.result(), simulation.snapshot(), models_of(episode), stand.seed, episode.hash(),
                               took.count(), &episode.scenario().world});
    };
    source.play(
        {title_of(common.scenario) + " (served)", &episode.scenario().world, models_of(episode), simulation.snapshot()},
        job, common.play, console);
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

// simrob drive: a controller drives a real robot.
#include <fmt/format.h>
#include <simrob_protocol.h>

#include "apps/cli/link_options.hpp"
#include "apps/cli/output_options.hpp"
#include "apps/cli/ros_options.hpp"
#include "io/results/json.hpp"
#include "runtime/platform/application/interruption.hpp"
#include "runtime/simulation/workspace.hpp"
#include "tools/inspect/file_kind.hpp"
#include "tools/run/real_run.hpp"

namespace simrob::host {
namespace {

struct DriveOptions {
    RunOptions run;
    LinkOptions link;
    std::string control_rate;
    std::string max_speed;
    std::string link_timeout = "250ms";
    RosOptions ros;
};

void read_link(const DriveOptions& options, DriveRequest& request) {
    const NumberRule bounds = rule::time.between(SIMROB_SHORTEST_WATCHDOG_MS / 1e3, SIMROB_LONGEST_WATCHDOG_MS / 1e3);
    request.link_timeout = std::round(1e3 * read_option("--link-timeout", options.link_timeout, bounds)) / 1e3;
    const std::string& link = options.link.address;
    if (const std::size_t colon = link.find(':'); lower_case(link.substr(0, colon)) == "ros2") {
        request.ros = options.ros.parsed();
        if (colon != std::string::npos && colon + 1 < link.size())
            request.ros->names.name_space = link.substr(colon + 1);
        return;
    }
    options.ros.check_unused("--link ros2:");
    request.address = options.link.parsed();
    if (request.address.place.empty())
        throw InputError(Location::in_option("--link pty"), "name it, as in serial:/dev/pts/3");
}

ExitStatus drive_robot(const DriveOptions& options, const Console& console) {
    options.run.check_live_outputs();
    DriveRequest request{options.run.parsed(console)};
    request.is_interrupted = is_interruption_pending;
    read_link(options, request);
    Workspace workspace;
    request.names_robot = kind_of(Value::scalar(request.spec.scenario, {}), workspace.assets) == InputKind::robot;
    if (!options.control_rate.empty())
        request.spec.overrides.values.emplace_back(
            "control_rate", read_option("--control-rate", options.control_rate, rule::frequency.between(0.1, 100)));
    if (!options.max_speed.empty()) request.max_speed = read_option("--max-speed", options.max_speed, rule::speed);

    const std::unique_ptr<PacedRun> run = start_real_run(request);
    defer_interruptions(request.spec.limits.step_budget);
    if (request.ros) defer_other_stops();  // such a robot may not stop by itself
    console.note(fmt::format("driving {}; Ctrl-C stops the robot",
                             request.ros ? "in " + request.ros->network.to_text() : "on " + request.address.to_text()));
    return play_paced(*run, options.run.play, console);
}

ExitStatus drive_or_explain(const DriveOptions& options, const Console& console) {
    try {
        const ExitStatus status = drive_robot(options, console);
        honour_interruption();
        return status;
    } catch (const LinkError& error) {
        if (console.json) console.print(to_text({{"outcome", name_of(Outcome::link_error)}, {"reason", error.what()}}));
        throw;
    }
}

}  // namespace

Subcommand drive_subcommand() {
    const auto options = std::make_shared<DriveOptions>();
    Subcommand command{
        "drive",
        "Let a controller drive a real robot",
        {"simrob drive uno_rover --link serial:/dev/ttyACM0 --controller avoid --max-speed 0.1",
         "simrob drive parking --link tcp:127.0.0.1:7070 --record real.db",
         "simrob drive burger --link ros2: --ros-peer 192.168.0.20 --controller avoid"},
        {{"ROBOT", &options->run.scenario.name, "",
          "A robot, or a scenario. A scenario gives its first robot, with that robot's controller and parameters",
          true},
         {"--max-speed", &options->max_speed, "V",
          "Limit each wheel to this speed, such as 10cm/s, if it is below the robot's own limit"},
         {"--control-rate", &options->control_rate, "HZ", "Controller steps per second (default 10)"},
         {"--link-timeout", &options->link_timeout, "S",
          "The robot stops if it gets no command for this time: 150ms to 1s (default 250ms)"}},
        [options](const Console& console) { return drive_or_explain(*options, console); }};
    options->link.add_to(command.options,
                         "The connection to the robot: serial:DEVICE, tcp:HOST:PORT, ros2: or ros2:NAMESPACE");
    options->ros.add_to(command.options);
    options->run.add_to(command.options);
    return command;
}

}  // namespace simrob::host

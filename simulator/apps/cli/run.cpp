// simrob run: one episode.
#include <thread>

#include "apps/cli/output_options.hpp"
#include "apps/cli/ros_options.hpp"
#include "apps/cli/share_options.hpp"
#include "apps/cli/window/launcher.hpp"
#include "apps/cli/window/recent_files.hpp"
#include "apps/cli/window/session_source.hpp"
#include "io/recording/recording_reader.hpp"
#include "tools/run/bridged_run.hpp"

namespace simrob::host {
namespace {

struct WatchedRunOptions : RunOptions {
    bool watch = false;
    bool ros2 = false;
    RosOptions ros;
    ShareOptions sharing;
};

ExitStatus run_for_ros(const WatchedRunOptions& options, const Console& console) {
    if (options.watch)
        throw InputError(Location::in_option("--watch"), "ROS 2's clock cannot start again; leave this out");
    options.check_live_outputs();
    PlayOptions play = options.play;
    const std::string speed = std::exchange(play.speed, {});
    const BridgeRequest request{options.parsed(console), options.ros.parsed(),
                                speed.empty() ? 1 : read_option("--speed", speed, rule::number.between(0.01, 100)),
                                was_interrupted};
    return play_paced(*start_bridged_run(request), play, console);
}

/// With --watch it goes on until Ctrl-C, or until the window is closed.
ExitStatus run_session(const WatchedRunOptions& options, const Console& console, Departure& departure) {
    Session session(options.parsed(console), options.watch, !options.hosting.in_process && options.play.opens_window());
    while (!session.is_loaded()) {
        if (was_interrupted()) return ExitStatus::bad_input;
        std::this_thread::sleep_for(FileWatch::between_looks);
        session.renew();
    }
    if (wants_graphics(options.play, console)) {
        SessionSource source(session);
        if (options.play.opens_window()) note_recent_file(options.scenario.name);
        departure = draw(source, options.play, console);
        return exit_status_for(session.close());
    }
    while (!was_interrupted() && (options.watch || !session.ending())) {
        session.ending() ? std::this_thread::sleep_for(FileWatch::between_looks) : session.advance();
        session.renew();
    }
    return exit_status_for(session.close());
}

ExitStatus run_scenario(const WatchedRunOptions& options, const Console& console) {
    options.check_outputs();
    if (const std::string picture = options.play.picture_option(); options.watch && !picture.empty()) {
        throw InputError(Location::in_option("--watch"), picture + " ends the run; leave out one of the two");
    }
    if (is_database_file(options.scenario.name)) {
        throw InputError(Location::in_file(options.scenario.name), "this is a recording; play it with `simrob replay`");
    }
    options.sharing.check();
    if (options.sharing.is_on && (options.watch || options.ros2)) {
        throw InputError(Location::in_option("--share"), std::string("this does not work with ") +
                                                             (options.watch ? "--watch" : "--ros2") +
                                                             "; leave out one of the two");
    }
    if (options.watch) defer_interruptions();
    if (!options.ros2) options.ros.check_unused("--ros2");
    Departure departure;
    const ExitStatus status = options.sharing.is_on ? host_shared_run(options, options.sharing, console)
                              : options.ros2        ? run_for_ros(options, console)
                                                    : run_session(options, console, departure);
    honour_interruption();
    return go_on(departure, status, console);
}

}  // namespace

Subcommand run_subcommand() {
    const auto options = std::make_shared<WatchedRunOptions>();
    Subcommand command{
        "run",
        "Run a scenario once",
        {"simrob run parking --seed 7", "simrob run office --controller my.py --watch",
         "simrob run parking --headless --json --record run.db"},
        {{"SCENARIO", &options->scenario.name, "",
          "A bundled scenario, such as parking, or a scenario, mesh or map file", true},
         {"--watch", &options->watch, "", "Start again each time you save the controller, scenario or robot"},
         {"--ros2", &options->ros2, "", "Let ROS 2 nodes drive the robots and read their sensors, in real time"},
         {"--census", &options->census, "FILE.csv",
          "Write a CSV file of how many people are in each kind of place, over time"},
         {"--census-plot", &options->census_plot, "FILE.svg",
          "Draw a plot of how many people are in each kind of place, over time"}},
        [options](const Console& console) { return run_scenario(*options, console); }};
    options->add_to(command.options);
    options->sharing.add_to(command.options);
    options->ros.add_to(command.options);
    return command;
}

}  // namespace simrob::host

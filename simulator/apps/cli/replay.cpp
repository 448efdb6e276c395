// simrob replay: plays a recording, or feeds its readings to a controller.
#include <fmt/format.h>

#include <algorithm>

#include "apps/cli/ros_options.hpp"
#include "apps/cli/run_options.hpp"
#include "apps/cli/window/launcher.hpp"
#include "apps/cli/window/player.hpp"
#include "apps/cli/window/recording_source.hpp"
#include "io/results/json.hpp"
#include "io/ros/geometry.hpp"
#include "io/ros/mcap_reader.hpp"
#include "runtime/platform/application/interruption.hpp"
#include "runtime/simulation/workspace.hpp"
#include "tools/bag/bag_import.hpp"
#include "tools/run/replay.hpp"

namespace simrob::host {
namespace {

struct ReplayOptions {
    std::string file;
    PlayOptions play;
    TypedOverrides overrides;
    HostingOptions hosting;
    std::string tolerance = "0";
    std::string robot;
    RosNameOptions ros;
};

ExitStatus play_recording(RecordingReader& recording, const ReplayOptions& options, const Console& console) {
    if (!options.play.video.empty()) defer_interruptions();
    Departure departure;
    if (recording.next() && wants_graphics(options.play, console)) {
        RecordingSource source(recording, options.file);
        departure = draw(source, options.play, console);
    } else {
        while (recording.next()) {  // which checks that it is whole
        }
    }
    honour_interruption();
    if (const std::optional<RunSummary>& summary = recording.summary()) {
        if (summary->outcome.ends_with("_error")) console.note(summary->detail);
        console.print(console.json ? summary->json : summary->text);
    } else if (console.json) {
        console.print(
            to_text({{"outcome", "cut_short"}, {"seed", recording.run().seed}, {"sim_time", recording.duration()}}));
    } else {
        console.print(fmt::format("cut short after {:.1f} s (seed {})\n", recording.duration(), recording.run().seed));
    }
    return go_on(departure, ExitStatus::ok, console);
}

ExitStatus report_comparison(const Comparison& comparison, const RecordingReader& recording, const Console& console) {
    Json json{{"outcome", "same"}, {"ticks", comparison.ticks_alike}};
    std::string text = fmt::format("the same commands in all {} ticks\n", comparison.ticks_alike);
    if (const std::optional<Difference>& difference = comparison.difference) {
        const std::string& robot = recording.run().robots[difference->robot].name;
        json.update({{"outcome", "differs"},
                     {"tick", comparison.ticks_alike},
                     {"time", comparison.time},
                     {"robot", robot},
                     {"field", difference->what},
                     {"recorded", difference->recorded},
                     {"replayed", difference->replayed}});
        text = fmt::format("the commands first differ at tick {} ({:.2f} s): for robot '{}', {} was {} and is now {}\n",
                           comparison.ticks_alike, comparison.time, robot, difference->what, difference->recorded,
                           difference->replayed);
    } else if (!comparison.error.empty()) {
        json.update({{"outcome", "controller_error"}, {"tick", comparison.ticks_alike}, {"reason", comparison.error}});
        text = fmt::format("the same commands for {} ticks, and then the controller failed\n", comparison.ticks_alike);
        console.fail(ExitStatus::controller_error, comparison.error);
    }
    console.print(console.json ? to_text(json) : text);
    return comparison.difference      ? ExitStatus::not_met
           : comparison.error.empty() ? ExitStatus::ok
                                      : ExitStatus::controller_error;
}

ExitStatus feed_controllers(RecordingReader& recording, const ReplayOptions& options, const Console& console) {
    Likeness likeness{read_option("--tolerance", options.tolerance, rule::number.at_least(0))};
    if (ros::is_bag(options.file)) {
        likeness.as_recorded = [](const Command& given, const Command& recorded, const RobotModel& robot) {
            return ros::command_for(ros::twist_for(given, robot), robot.drive, recorded);
        };
    }
    const RunSpec spec = options.hosting.applied_to({.overrides = options.overrides.parsed()});
    return report_comparison(replay_to_controllers(recording, spec, likeness, messages_to(console)), recording,
                             console);
}

ExitStatus replay_file(const ReplayOptions& options, const Console& console) {
    options.play.check();
    Workspace workspace;
    BagReading how{.names = options.ros.parsed()};
    if (!options.robot.empty()) how.robot = option_value("--robot", options.robot);
    std::vector<std::string> warnings;
    const RecordingFile file(options.file, how, workspace.assets, warnings);
    console.warn(warnings);
    if (file.path == options.file && (how.robot || options.ros.is_used()))
        throw InputError({}, "--robot and the options that start with --ros- are for a ROS 2 bag; leave them out");
    RecordingReader recording(file.path);
    const bool feeds = !options.overrides.controllers.empty() || !options.overrides.params.empty();
    if (feeds && !options.play.picture_option().empty()) {
        throw InputError(Location::in_option(options.play.picture_option()),
                         "with --controller nothing is drawn; leave out one of the two");
    }
    if (feeds && !file.has_commands) {
        throw InputError(Location::in_file(options.file),
                         "this has no commands to compare with; name their topic with --ros-topic cmd_vel=TOPIC");
    }
    return feeds ? feed_controllers(recording, options, console) : play_recording(recording, options, console);
}

}  // namespace

Subcommand replay_subcommand() {
    const auto options = std::make_shared<ReplayOptions>();
    Subcommand command{
        "replay",
        "Play a recording, or find where a controller's commands differ from the recorded ones",
        {"simrob replay run.db", "simrob replay run.db --controller build/my.so"},
        {{"FILE", &options->file, "", "A file written by `simrob run --record`, or a ROS 2 bag in MCAP format", true},
         {"--robot", &options->robot, "R", "For a bag: the robot that recorded it (default: guessed from the topics)"},
         {"--controller", &options->overrides.controllers, "[NAME=]C",
          "Run this controller on the recorded readings of the first robot, or of the robot NAME"},
         {"--param", &options->overrides.params, "[NAME.]KEY=VALUE",
          "Set a controller parameter, instead of using the recorded value"},
         {"--tolerance", &options->tolerance, "X",
          "Commands count as equal if they differ by no more than this (default 0)"}},
        [options](const Console& console) { return replay_file(*options, console); }};
    options->play.add_to(command.options);
    options->hosting.add_to(command.options);
    options->ros.add_to(command.options);
    return command;
}

}  // namespace simrob::host

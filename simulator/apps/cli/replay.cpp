// simrob replay: plays a recording, or feeds its readings to a controller.
#include <fmt/format.h>

#include <algorithm>

#include "apps/cli/player.hpp"
#include "apps/cli/recording_source.hpp"
#include "apps/cli/workspace.hpp"
#include "core/model/fields.hpp"
#include "io/results/json.hpp"
#include "io/yaml/merge.hpp"
#include "runtime/control/controller_loader.hpp"
#include "runtime/platform/application/interruption.hpp"
#include "runtime/simulation/comparison.hpp"

namespace simrob::host {
namespace {

struct ReplayOptions {
    std::string file;
    PlayOptions play;
    Overrides overrides;
    HostingOptions hosting;
    std::string tolerance = "0";
};

ExitStatus play_recording(RecordingReader& recording, const ReplayOptions& options, const Console& console) {
    RecordingSource source(recording, options.file);
    if (!options.play.video.empty()) defer_interruptions();
    if (!recording.next() || !play_with_graphics(source, options.play, console)) {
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
    return ExitStatus::ok;
}

/// A scenario's tree with nothing but the robots' names, for --controller and --param to be applied to.
Value apply_to_robots(const RunDescription& run, const Overrides& overrides) {
    Value tree = Value::empty(Value::Kind::map, {});
    Value& robots = tree.put(Value::empty(Value::Kind::list, {}, "robots"));
    for (const RobotModel& robot : run.robots) {
        robots.children.push_back(Value::empty(Value::Kind::map, {}, "robots"));
        robots.children.back().put(Value::scalar(robot.name, {}, "name"));
    }
    override_values(tree, overrides);
    return *tree.find("robots");
}

/// The recorded parameters count as written for another controller, so this one gets those that it declares.
ControllerChoice choose_controller(ControllerChoice choice, const Value& changes, const AssetCache& assets) {
    if (!choice.params.is_null()) merge(choice.inherited_params, choice.params);
    choice.params = Fields(changes).section("params");
    choice.file = assets.locate(*changes.find("controller"), FileKind::controller);
    choice.named_at = changes.find("controller")->location;
    return choice;
}

ExitStatus report_comparison(const Comparison& comparison, const ReplayBackend& recording, const Console& console) {
    Json json{{"outcome", "same"}, {"ticks", comparison.ticks_alike}};
    std::string text = fmt::format("the same commands in all {} ticks\n", comparison.ticks_alike);
    if (const std::optional<Difference>& difference = comparison.difference) {
        const std::string& robot = recording.describe(difference->robot).name;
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
    const double tolerance = rule::number.at_least(0).read(
        Value::scalar(options.tolerance, Location::in_option("--tolerance " + options.tolerance)));
    const RunDescription& run = recording.run();
    const Value changes = apply_to_robots(run, options.overrides);
    Workspace workspace;
    std::vector<std::string> warnings;
    ControllerLoader loader(workspace.files, options.hosting.parsed(), warnings);
    std::vector<std::size_t> robots;
    std::vector<std::unique_ptr<Controller>> controllers;
    for (std::size_t robot = 0; robot < run.robots.size(); ++robot) {
        const Value& own = changes.children[robot];
        if (own.find("controller") == nullptr) {
            if (const Value* params = own.find("params"))
                params->fail("this robot is not replayed; give it a --controller");
            continue;
        }
        robots.push_back(robot);
        controllers.push_back(loader.start(choose_controller(run.controllers[robot], own, workspace.assets),
                                           run.robots[robot], run.control_period));
    }
    console.warn(warnings);
    ReplayBackend backend(recording, robots);
    return report_comparison(compare_with_recording(backend, std::move(controllers), tolerance), backend, console);
}

ExitStatus replay_file(const ReplayOptions& options, const Console& console) {
    options.play.check();
    RecordingReader recording(options.file);
    const bool feeds = !options.overrides.controllers.empty() || !options.overrides.params.empty();
    if (feeds && !options.play.picture_option().empty()) {
        throw InputError(Location::in_option(options.play.picture_option()),
                         "with --controller nothing is drawn; leave out one of the two");
    }
    return feeds ? feed_controllers(recording, options, console) : play_recording(recording, options, console);
}

}  // namespace

Subcommand replay_subcommand() {
    const auto options = std::make_shared<ReplayOptions>();
    Subcommand command{
        "replay",
        "Play a recording, or find where a controller departs from it",
        {"simrob replay run.db", "simrob replay run.db --controller build/my.so"},
        {{"FILE", &options->file, "", "Made by `simrob run --record`", true},
         {"--controller", &options->overrides.controllers, "[NAME=]C",
          "Feed it the first or the named robot's readings"},
         {"--param", &options->overrides.params, "[NAME.]KEY=VALUE", "A parameter other than the recorded one"},
         {"--tolerance", &options->tolerance, "X", "Commands that differ by no more than this are alike (default 0)"}},
        [options](const Console& console) { return replay_file(*options, console); }};
    options->play.add_to(command.options);
    options->hosting.add_to(command.options);
    return command;
}

}  // namespace simrob::host

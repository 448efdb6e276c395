#include "tools/run/replay.hpp"

#include "core/model/fields.hpp"
#include "io/scenario/overrides.hpp"
#include "io/yaml/merge.hpp"
#include "runtime/control/controller_loader.hpp"
#include "runtime/simulation/workspace.hpp"

namespace simrob::host {
namespace {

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

}  // namespace

Comparison replay_to_controllers(RecordingReader& recording, const RunSpec& spec, const Likeness& likeness,
                                 const Messages& messages) {
    const RunDescription& run = recording.run();
    const Value changes = apply_to_robots(run, spec.overrides);
    Workspace workspace;
    std::vector<std::string> warnings;
    ControllerLoader loader(workspace.files, hosting_for(spec), warnings);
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
    messages.warn(warnings);
    ReplayBackend backend(recording, robots);
    Comparison comparison = compare_with_recording(backend, std::move(controllers), likeness);
    if (comparison.difference) comparison.difference->robot = robots[comparison.difference->robot];
    return comparison;
}

}  // namespace simrob::host

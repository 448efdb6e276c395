#include "control/simulation.hpp"

#include <algorithm>
#include <array>

#include "control/plugin_controller.hpp"

namespace simrob {
namespace {

std::vector<std::unique_ptr<Controller>> load_controllers(const Episode& episode, FileSource& files,
                                                          std::vector<std::string>& warnings) {
    std::vector<std::unique_ptr<Controller>> controllers;
    for (std::size_t robot = 0; robot < episode.robot_count(); ++robot) {
        const RobotEntry& entry = episode.scenario().robots[robot];
        const ControllerChoice& choice = entry.controller;
        Value params = choice.params;
        for (const Value& handed : episode.briefing(robot)) {
            if (params.is_null()) params.kind = Value::Kind::map;
            if (params.find(handed.key) != nullptr)
                handed.fail("the task hands over this parameter; remove it from `params`");
            params.put(handed);
        }
        Plugin plugin(files, choice.file, choice.named_at);
        ControllerSetup setup{
            episode.describe(robot), resolve_params(plugin, params, choice.inherited_params, warnings),
            RandomStream(episode.scenario().seed, "controller/" + entry.name)(), episode.control_period()};
        controllers.push_back(make_plugin_controller(std::move(plugin), std::move(setup)));
    }
    return controllers;
}

RobotResult robot_result(const std::string& name, const ControlLoop::Seat& seat,
                         const std::optional<Judgement>& judgement) {
    if (!seat.error.empty()) return {name, Outcome::controller_error, seat.error};
    if (judgement) {
        const auto& [verdict, metrics, after_release] = *judgement;
        if (after_release && seat.progress == Progress::gave_up) {
            return {name, Outcome::failure, "it gave up; " + verdict.reason, metrics};
        }
        return {name, verdict.success ? Outcome::success : Outcome::failure, verdict.reason, metrics};
    }
    if (seat.progress == Progress::running) return {name, Outcome::timeout};
    return {name, seat.progress == Progress::done ? Outcome::done : Outcome::gave_up};
}

}  // namespace

std::string_view name_of(Outcome outcome) {
    constexpr std::array names{"done", "timeout", "gave_up", "success", "failure", "controller_error"};
    return names.at(static_cast<std::size_t>(outcome));
}

Simulation::Simulation(Scenario scenario, FileSource& files, std::vector<std::string>& warnings)
    : episode_(std::move(scenario)), loop_(episode_, load_controllers(episode_, files, warnings)) {}

void Simulation::tick(const std::function<void(const Snapshot&)>& observer) {
    loop_.decide();
    if (observer) observer(snapshot());
    loop_.advance();
}

Snapshot Simulation::snapshot() const {
    Snapshot snapshot = episode_.snapshot();
    for (std::size_t robot = 0; robot < snapshot.robots.size(); ++robot) {
        snapshot.robots[robot].command = loop_.seat(robot).command;
        snapshot.robots[robot].actuations = loop_.seat(robot).actuations;
        snapshot.robots[robot].report = loop_.seat(robot).report;
    }
    return snapshot;
}

Result Simulation::result() const {
    Result result{episode_.robot_count() == 0 ? Outcome::timeout : Outcome::done};
    for (std::size_t robot = 0; robot < episode_.robot_count(); ++robot) {
        result.robots.push_back(
            robot_result(episode_.describe(robot).name, loop_.seat(robot), episode_.judgement(robot)));
        result.outcome = std::max(result.outcome, result.robots.back().outcome);
    }
    return result;
}

}  // namespace simrob

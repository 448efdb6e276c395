#include "runtime/simulation/simulation.hpp"

#include <algorithm>

#include "runtime/control/controller_loader.hpp"

namespace simrob::host {
namespace {

std::vector<std::unique_ptr<Controller>> start_controllers(const Episode& episode, ControllerLoader loader,
                                                           Simulation::FirstRobot first,
                                                           std::vector<Declaration>& declarations) {
    std::vector<std::unique_ptr<Controller>> controllers(first == Simulation::FirstRobot::is_served ? 1 : 0);
    declarations.resize(episode.robot_count());
    for (std::size_t robot = controllers.size(); robot < episode.robot_count(); ++robot) {
        const ControllerChoice choice = episode.controller_of(robot);
        controllers.push_back(loader.start(choice, episode.describe(robot), episode.control_period()));
        declarations[robot] = loader.declaration_of(choice);
    }
    return controllers;
}

RobotResult robot_result(const std::string& name, const ControlLoop::ControllerSlot& slot,
                         const std::optional<Judgement>& judgement) {
    if (!judgement || slot.progress == Progress::failed) return result_of(name, slot);
    const auto& [verdict, metrics, after_release] = *judgement;
    if (after_release && slot.progress == Progress::gave_up) {
        return {name, Outcome::failure, "it gave up; " + verdict.reason, metrics};
    }
    return {name, verdict.success ? Outcome::success : Outcome::failure, verdict.reason, metrics};
}

}  // namespace

Simulation::Simulation(Scenario scenario, FileSource& files, const Hosting& hosting, std::vector<std::string>& warnings,
                       FirstRobot first)
    : episode_(std::move(scenario)),
      loop_(episode_, start_controllers(episode_, ControllerLoader(files, hosting, warnings), first, declarations_)) {}

void Simulation::tick(const Observer& observer) {
    do {
        step(observer);
    } while (!is_at_tick_);
}

void Simulation::step(const Observer& observer) {
    if (is_at_tick_) {
        loop_.decide();
        if (observer) observer(snapshot());
        if (loop_.ended()) return;
    }
    is_at_tick_ = episode_.step();
    if (is_at_tick_) loop_.end_tick();
}

Result Simulation::result() const {
    Result result{episode_.robot_count() == 0 ? Outcome::timeout : Outcome::done};
    for (std::size_t robot = 0; robot < episode_.robot_count(); ++robot) {
        result.robots.push_back(
            robot_result(episode_.describe(robot).name, loop_.slot(robot), episode_.judgement(robot)));
        result.outcome = std::max(result.outcome, result.robots.back().outcome);
    }
    return result;
}

}  // namespace simrob::host

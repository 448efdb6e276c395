#include "control/simulation.hpp"

#include <algorithm>
#include <array>
#include "control/crew.hpp"

namespace simrob {
namespace {

std::vector<std::unique_ptr<Controller>> start_controllers(const Episode& episode, Crew crew) {
    std::vector<std::unique_ptr<Controller>> controllers;
    for (std::size_t robot = 0; robot < episode.robot_count(); ++robot) {
        controllers.push_back(
            crew.start(episode.controller_of(robot), episode.describe(robot), episode.control_period()));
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

Simulation::Simulation(Scenario scenario, FileSource& files, const Hosting& hosting, std::vector<std::string>& warnings)
    : episode_(std::move(scenario)), loop_(episode_, start_controllers(episode_, Crew(files, hosting, warnings))) {}

void Simulation::tick(const std::function<void(const Snapshot&)>& observer) {
    loop_.decide();
    if (observer) observer(snapshot());
    loop_.advance();
}

Snapshot Simulation::snapshot() const {
    Snapshot snapshot = episode_.snapshot();
    for (std::size_t robot = 0; robot < snapshot.robots.size(); ++robot) {
        snapshot.robots[robot].progress = loop_.seat(robot).progress;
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

#include "runtime/simulation/result.hpp"

#include <array>

#include "core/episode/episode.hpp"

std::string_view simrob::name_of(Outcome outcome) {
    constexpr std::array names{"running", "done",    "timeout",    "gave_up",
                               "success", "failure", "link_error", "controller_error"};
    return names.at(static_cast<std::size_t>(outcome));
}

namespace simrob::host {
namespace {

RobotResult robot_result(const std::string& name, const ControlLoop::ControllerSlot& slot,
                         const std::optional<Judgement>& judgement) {
    if (!judgement || slot.progress == Progress::failed) return result_of(name, slot);
    const Verdict& verdict = judgement->verdict;
    const std::vector<NamedValue>& metrics = judgement->metrics;
    if (judgement->after_release && slot.progress == Progress::gave_up) {
        return {name, Outcome::failure, "it gave up; " + verdict.reason, metrics};
    }
    return {name, verdict.success ? Outcome::success : Outcome::failure, verdict.reason, metrics};
}

}  // namespace

RobotResult result_of(const std::string& name, const ControlLoop::ControllerSlot& slot) {
    if (slot.progress == Progress::failed)
        return {name, Outcome::controller_error, slot.error, {}, slot.is_setup_error};
    if (slot.progress == Progress::running) return {name, Outcome::timeout};
    return {name, slot.progress == Progress::done ? Outcome::done : Outcome::gave_up};
}

Result result_of(const Episode& episode, const ControlLoop& loop) {
    const bool is_time_up = episode.time() + time_tolerance >= episode.scenario().duration;
    Result result{episode.robot_count() == 0 && is_time_up ? Outcome::timeout : Outcome::done};
    for (std::size_t index = 0; index < episode.robot_count(); ++index) {
        RobotResult& robot = result.robots.emplace_back(
            robot_result(episode.describe(index).name, loop.slot(index), episode.judgement(index)));
        result.outcome = std::max(result.outcome, robot.outcome);
        if (!loop.ended() && !episode.judgement(index))
            robot = {robot.name, Outcome::running, "", episode.metrics_of(index)};
    }
    if (!loop.ended()) result.outcome = Outcome::running;
    return result;
}

}  // namespace simrob::host

#include "apps/viewer/advice.hpp"

namespace simrob::host::viewer {
namespace {

constexpr double least_drive = 0.01;  // m
constexpr const char* never_drove = "The robot has not driven. Does the controller call Send_Command?";

}  // namespace

std::string advice_after(const Ending& ending, const ViewModel& view_model) {
    if (view_model.playback().is_live()) return "Q closes the window";
    if (ending.headline == "controller_error") return "Fix the controller's code, and save it. R starts again";
    if (ending.good) return "R starts again, and Q closes the window";

    const Snapshot& last = view_model.moment().snapshot;
    const auto task = last.robots.empty() ? std::nullopt : view_model.source().task(view_model.chosen_robot());
    if (!task || last.time < task->time_limit - 1e-6)
        return "Drag the timeline below to see what went wrong. R starts again";
    const bool has_moved = last.robots[view_model.chosen_robot()].distance > least_drive;
    return has_moved
               ? "Time is up. Is the robot stuck, too slow, or going the wrong way? Drag the timeline below to see"
               : never_drove;
}

std::string advice_during_run(const ViewModel& view_model) {
    constexpr double patience = 3;  // s
    const Snapshot& now = view_model.moment().snapshot;
    if (now.robots.empty() || now.time < patience || view_model.playback().ending()) return {};
    const RobotSnapshot& robot = now.robots[view_model.chosen_robot()];
    const Command& command = robot.command;
    const bool is_idle = command.speed == 0 && command.turn_rate == 0 && command.left == 0 &&
                         command.wheel_speeds.empty() && robot.actuations.empty();
    const bool has_wheels = view_model.robots()[view_model.chosen_robot()]->drive.wheel_count > 0;
    return has_wheels && is_idle && robot.distance <= least_drive ? never_drove : "";
}

}  // namespace simrob::host::viewer

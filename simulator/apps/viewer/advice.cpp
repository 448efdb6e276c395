#include "apps/viewer/advice.hpp"

#include <fmt/format.h>

namespace simrob::host::viewer {

std::string advice_after(const Ending& ending, const ViewModel& view_model) {
    if (view_model.playback().is_live()) return "Q closes the window";
    if (ending.headline == "controller_error") return "Fix the controller's code, and save it. R starts again";
    if (ending.good) return "R starts again, and Q closes the window";

    const Snapshot& last = view_model.moment().snapshot;
    const auto task = last.robots.empty() ? std::nullopt : view_model.source().task(view_model.chosen_robot());
    if (!task || last.time < task->time_limit - 1e-6)
        return "Drag the timeline below to see what went wrong. R starts again";
    constexpr double least_drive = 0.01;  // m
    const bool has_moved = last.robots[view_model.chosen_robot()].distance > least_drive;
    return fmt::format("The time limit of {:g} s has run out. {}", task->time_limit,
                       has_moved ? "Is the robot stuck, or too slow? Drag the timeline below to see"
                                 : "The robot has not driven. Does the controller call Send_Command?");
}

}  // namespace simrob::host::viewer

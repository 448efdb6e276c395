// What a task asks of a robot, for the people who watch it.
#pragma once

#include <string>
#include <vector>

#include "core/model/math.hpp"

namespace simrob::host {

/// A level circle that a task is about, for pictures of the run.
struct Target {
    Vec2 centre = Vec2::Zero();
    double radius = 0;
    double height = 0;  ///< m; 0 if the task gives none
};

struct TaskDescription {
    std::string instructions;     ///< in plain sentences; empty without a task
    double time_limit = 0;        ///< s
    std::vector<Target> targets;  ///< in the order in which they count
};

}  // namespace simrob::host

// The feedback laws that the automaton's states drive by.
#pragma once

#include "pose.hpp"
#include "size.hpp"

namespace park {

/// The sign of the speed.
using Direction = int;
inline constexpr Direction forwards = 1;
inline constexpr Direction backwards = -1;

struct LineFollowing {
    double settling_length = 0;  ///< an offset shrinks by a factor e over about this distance
    double steepest_approach = 0;
    double radius = 0;  ///< of the tightest turn to use
};

/// The curvature that brings `pose` onto the line through `line`, and keeps it there. Positive steers left.
double follow_line(const Pose& pose, const Pose& line, Direction direction, const LineFollowing& style);

/// The curvature of the arc that, in reverse, ends parallel to the street at `y`.
double land_on(const Pose& pose, double y);

/// The speed from which the robot can stop gently within a distance, and no more than `most`.
double speed_to_stop(double distance, double most, const Size& size);

}  // namespace park

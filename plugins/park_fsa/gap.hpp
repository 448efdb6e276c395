// A free place in a row of parked cars, and how far the robot can drive in it.
#pragma once

#include <simrob/controller.hpp>

#include "pose.hpp"

namespace park {

/// What bounds one end of a gap. It is taken for a block with a square corner.
struct GapEnd {
    double at = 0;        ///< along the row
    double reach = 0;     ///< towards the lane
    bool is_car = false;  ///< and not an entrance, a corner, or as far as the robot has heard
};

/// Distances to keep.
struct Margins {
    double behind = 0;
    double ahead = 0;
};

/// In the row's frame. That is the street's, turned left by `tilt` so that it is square with the parked cars.
struct Gap {
    double tilt = 0;
    GapEnd behind;
    GapEnd ahead;
    bool bounded = false;       ///< both ends have been heard
    double kerb_y = -HUGE_VAL;  ///< none at a bay

    double length() const { return ahead.at - behind.at; }

    /// How far the robot can drive along an arc, up to `most`. `pose` is in the street's frame.
    /// It may always move away from something that is too near already.
    double room(const SimrobRobot& robot, const Pose& pose, Direction direction, double curvature,
                const Margins& margins, double most) const;
};

}  // namespace park

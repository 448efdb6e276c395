// The robot's size. Every distance in this controller is a multiple of it, so that a model car parks as a real one
// does. It takes the parked cars and the kerb to be built to the robot's scale.
#pragma once

#include <simrob/controller.hpp>

namespace park {

struct Size {
    explicit Size(const SimrobRobot& robot) : length(robot.max_x - robot.min_x), width(robot.max_y - robot.min_y) {}

    double length;  ///< 2.3 m for the Mini-Baja
    double width;   ///< 1.4 m

    /// No parked car is narrower than this.
    double narrowest_car() const { return 0.85 * width; }
};

}  // namespace park

// The robot as seen from above.
#pragma once

#include <simrob/controller.h>

#include <algorithm>
#include <simrob/navigation/plane.hpp>

namespace simrob::navigation {

struct Footprint {
    explicit Footprint(const SimrobRobot& robot)
        : least{robot.min_x, robot.min_y},
          most{robot.max_x, robot.max_y},
          swing_radius(robot.swing_radius),
          turning_radius((robot.command_forms & SIMROB_STEER) != 0 ? robot.wheelbase / std::tan(robot.max_steer) : 0),
          wheelbase(robot.wheelbase),
          track(robot.track),
          wheel_radius(robot.wheel_radius) {}

    Vec least;  ///< the corners of its rectangle, in its own frame
    Vec most;
    double swing_radius;
    double turning_radius;  ///< 0 if it can turn on the spot
    double wheelbase;
    double track;
    double wheel_radius;

    double width() const { return most.y - least.y; }
    double length() const { return most.x - least.x; }
    bool is_car() const { return turning_radius > 0; }

    /// From a point in its own frame to its outline; negative inside.
    double gap_to(Vec point) const {
        const Vec beyond{std::max(least.x - point.x, point.x - most.x), std::max(least.y - point.y, point.y - most.y)};
        const double to_rectangle = beyond.x > 0 && beyond.y > 0 ? beyond.norm() : std::max(beyond.x, beyond.y);
        return std::max(to_rectangle, point.norm() - swing_radius);
    }
};

}  // namespace simrob::navigation

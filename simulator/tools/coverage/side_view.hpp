// What each sensor sees in the upright plane that it points along.
#pragma once

#include <vector>

#include "tools/coverage/settings.hpp"
#include "tools/coverage/stretch.hpp"

namespace simrob::host::coverage {

/// Distances are along the floor, from under the sensor.
struct SideView {
    Vec2 heading;                ///< a unit vector, in the robot's frame
    std::vector<Vec2> beam;      ///< distances and heights: the sensor, then the far edge, or the end of a ray
    std::vector<Stretch> ahead;  ///< where in the zone it sees the target
};

/// In the order of Coverage::sensors.
std::vector<SideView> measure_side_views(const RobotDescription& robot, const Settings& settings);

}  // namespace simrob::host::coverage

// The obstacles that the vital layer must keep clear of.
#pragma once

#include <simrob/navigation/live_map.hpp>

#include "perception.hpp"

namespace navigate {

/// In the robot's frame, up to `horizon`: what the sensors report now, and where no laser looks, what `map` remembers.
/// `map` is null while the robot is lost. `pose` is the robot's on it.
std::vector<Vec> obstacles_around(const Perception& now, const LiveMap* map, const Pose& pose, double width,
                                  double horizon);

}  // namespace navigate

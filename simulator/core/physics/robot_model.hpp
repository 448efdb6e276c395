// A vehicle as controllers, sensors and the viewer know it.
#pragma once

#include "core/physics/vehicle.hpp"

namespace simrob::host {

/// Its links, their looks and its servos. It has no sensors yet.
RobotModel describe_vehicle(const Vehicle& vehicle, const RobotEntry& entry);

}  // namespace simrob::host

// Where a sensor can be fixed to a robot's body.
#pragma once

#include <optional>
#include <span>

#include "core/model/scenario.hpp"

namespace simrob::host::search {

/// In the robot's frame.
struct SurfacePoint {
    Vec3 at;
    double facing = 0;  ///< the yaw of the outward normal
};

/// Where a level ray first meets the body, which it approaches from far out at the yaw `side`.
/// It passes `across` to the left of the origin, as seen looking outwards.
std::optional<SurfacePoint> find_surface(std::span<const BodyPart> body, double side, double across, double height);

}  // namespace simrob::host::search

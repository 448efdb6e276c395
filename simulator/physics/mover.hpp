// Anything that moves: a robot, a pushable object, or an obstacle on a path.
#pragma once

#include <optional>
#include <vector>

#include "geometry/scenery.hpp"

namespace simrob {

struct Mover {
    EntityId id = 0;
    Pose pose;
    std::vector<PlacedShape> hull;  ///< in its own frame
    Bounds extent;                  ///< around all that can touch anything, in its own frame
    double friction = 0;            ///< of the hull

    OwnedShape placed(const PlacedShape& part) const { return {{part.shape, pose * part.pose}, id}; }
    Bounds bounds() const { return transformed(extent, pose); }

    /// The scenery that it may be touching. Looked up again only once it has moved some way.
    const Nearby& surroundings(const Scenery& scenery);

private:
    Nearby nearby_;
    std::optional<Pose> looked_up_at_;
};

}  // namespace simrob

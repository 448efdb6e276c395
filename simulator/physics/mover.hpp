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

    /// Of its centre of mass, in the world's frame. It is up to date only while one engine hands over to another.
    struct Motion {
        Vec3 linear = Vec3::Zero();
        Vec3 angular = Vec3::Zero();
    };
    Motion motion;

    OwnedShape placed(const PlacedShape& part) const { return {{part.shape, pose * part.pose}, id}; }
    Bounds bounds() const { return transformed(extent, pose); }

    /// The scenery that it may be touching. Looked up again only once it has moved some way.
    const Nearby& surroundings(const Scenery& scenery);
    void forget_surroundings() { looked_up_at_.reset(); }

private:
    Nearby nearby_;
    std::optional<Pose> looked_up_at_;
};

}  // namespace simrob

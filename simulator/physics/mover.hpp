// Anything that moves: a robot, a pushable object, or an obstacle on a path.
#pragma once

#include <optional>
#include <vector>

#include "geometry/scenery.hpp"
#include "physics/mass.hpp"

namespace simrob {

struct Mover {
    EntityId id = 0;
    Pose pose;
    std::vector<PlacedShape> hull;  ///< in its own frame
    Bounds extent;                  ///< around all that can touch anything, in its own frame
    double friction = 0;            ///< of the hull
    MassProperties mass;            ///< infinite for one that follows a path
    double path_began = 0;          ///< the time at which such a one left its first point

    /// Of its centre of mass, in the world's frame. Only an engine with dynamics keeps it.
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
    /// The greatest height of those surroundings.
    double top_of_surroundings() const { return top_; }

private:
    Nearby nearby_;
    double top_ = 0;
    std::optional<Pose> looked_up_at_;
};

}  // namespace simrob

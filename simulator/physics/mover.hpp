// Anything that moves: a robot, a pushable object, or an obstacle on a path.
#pragma once

#include <vector>

#include "physics/mass.hpp"
#include "physics/surroundings.hpp"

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
    Surroundings surroundings;

    OwnedShape placed(const PlacedShape& part) const { return {{part.shape, pose * part.pose}, id}; }
    Bounds bounds() const { return transformed(extent, pose); }
};

}  // namespace simrob

// Anything that moves: a robot, a pushable object, or an obstacle on a path.
#pragma once

#include <vector>

#include "physics/mass.hpp"
#include "physics/surroundings.hpp"

namespace simrob {

/// A straight move at constant speed.
struct Glide {
    Vec3 from;
    Vec3 to;
    double began = 0;
    double speed = 1;

    Vec3 position_at(double time) const {
        const double way = speed * (time - began);
        return way >= (to - from).norm() ? to : Vec3(from + way * (to - from).normalized());
    }
};

struct Mover {
    EntityId id = 0;
    Pose pose;
    std::vector<PlacedShape> hull;  ///< in its own frame
    Bounds extent;                  ///< around all that can touch anything, in its own frame
    double friction = 0;            ///< of the hull
    MassProperties mass;            ///< infinite for one that follows a path
    double path_began = 0;          ///< the time at which such a one left its first point
    std::optional<Glide> glide;     ///< of one that a smart object moves

    Motion motion;  ///< only an engine with dynamics keeps it
    Surroundings surroundings;

    OwnedShape placed(const PlacedShape& part) const { return {{part.shape, pose * part.pose}, id}; }
    Bounds bounds() const { return transformed(extent, pose); }
};

}  // namespace simrob

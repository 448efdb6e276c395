// Anything that moves: a robot, a pushable object, or an obstacle on a path.
#pragma once

#include <optional>

#include "core/physics/hull.hpp"
#include "core/physics/mass.hpp"
#include "core/physics/nearby_geometry.hpp"

namespace simrob::host {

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

/// What the engine with dynamics needs to tell when a body may sleep.
struct Rest {
    Pose at;  ///< it has stayed near this for `duration`
    double duration = 0;
    bool trembles = false;   ///< its last step was not solved exactly
    double group_speed = 0;  ///< the top speed among those that were near it
};

struct MovingBody {
    EntityId id = 0;
    Pose pose;
    Hull hull;
    Bounds extent;               ///< around all that can touch anything, in its own frame
    double friction = 0;         ///< of the hull
    MassProperties mass;         ///< infinite for one that is fixed or guided
    double radius = 0;           ///< from the centre of mass to the farthest corner of the extent
    double gyration = infinity;  ///< its least radius of gyration, if it has a mass
    double path_began = 0;       ///< the time at which one on a path left its first point
    std::optional<Glide> glide;  ///< of one that a smart object, a lift or traffic moves

    Motion motion;  ///< only an engine with dynamics keeps it
    Rest rest;
    double reach = 0;  ///< how far any point of it may get within the step at hand
    NearbyGeometry nearby;

    /// Call once the extent and the mass are known.
    void measure();

    Bounds bounds() const { return transformed(extent, pose); }
    Vec3 centre_of_mass() const { return pose.to_parent(mass.centre); }

    /// Puts off the rest of a guided one's journey, because something is in its way.
    void delay(double time) { (glide ? glide->began : path_began) += time; }
};

}  // namespace simrob::host

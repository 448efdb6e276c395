// A contact that gives way in proportion to the force on it, as a tyre does.
#pragma once

#include <span>

#include "core/geometry/contact.hpp"
#include "core/physics/mass.hpp"

namespace simrob::host {

struct SoftContact {
    /// After the step, the force along an axis is (speed - the point's speed) / compliance, but at most `most`.
    struct Axis {
        double speed = 0;
        double compliance = 0;  ///< m/s for each newton
        double most = 0;        ///< N
    };

    EntityId body = 0;
    Contact contact;
    Vec3 forward;
    Axis normal;                ///< it only pushes
    Axis along;                 ///< `forward`
    Axis across;                ///< the normal crossed with that
    Vec3 force = Vec3::Zero();  ///< on the body, once the step is solved
};

/// A rigid body at the start of a step, in the world's frame.
struct LoneBody {
    double mass = 0;
    Vec3 centre;
    Mat3 inertia;
    Motion motion;
    Vec3 force;  ///< all but the contacts', as is the torque
    Vec3 torque;
};

/// Finds the forces of contacts with things that stand still. They are those that ODE's solver would find, but this has
/// only the body's six speeds to solve for. Returns false if it cannot tell quickly which are at their limits.
bool find_forces(const LoneBody& body, double step, std::span<SoftContact> contacts);

}  // namespace simrob::host

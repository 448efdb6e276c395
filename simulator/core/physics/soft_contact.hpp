// A contact that gives way in proportion to the force on it, as a tyre does. A hard one gives only a trace.
#pragma once

#include <optional>
#include <span>

#include "core/geometry/contact.hpp"
#include "core/physics/mass.hpp"

namespace simrob::host {

/// A rigid piece of a body, or a person.
struct Piece {
    EntityId owner = 0;
    std::uint32_t part = 0;  ///< as OwnedShape::part
};

struct SoftContact {
    /// After the step, the force along an axis is (speed - the point's speed) / compliance, but at most `most`.
    struct Axis {
        double speed = 0;
        double compliance = 0;  ///< m/s for each newton
        double most = 0;        ///< N
    };

    Piece piece;
    Contact contact;
    Vec3 forward;
    Axis normal;  ///< it only pushes
    Axis along;   ///< `forward`
    Axis across;  ///< the normal crossed with that
    /// With this, `most` along and across is in units of the load that it would carry if no hard contact had friction.
    bool is_hard = false;
    bool is_mutual = false;     ///< the other thing moves too
    Vec3 force = Vec3::Zero();  ///< on the piece, once the step is solved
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

/// Finds the forces of a body's contacts with things that stand still, and returns its motion after the step. Mutual
/// contacts get none. The forces are those that ODE's exact solver would find, but this has only the body's six speeds
/// to solve for. Returns nothing if there are too many contacts, or if rounding defeats it.
std::optional<Motion> find_forces(const LoneBody& body, double step, std::span<SoftContact> contacts);

}  // namespace simrob::host

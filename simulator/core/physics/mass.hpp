// How a rigid body's mass is spread, and how it moves.
#pragma once

#include <vector>

#include "core/model/scenario.hpp"

namespace simrob::host {

class RigidMesh;

struct MassProperties {
    double mass = 0;
    Vec3 centre = Vec3::Zero();
    Mat3 inertia = Mat3::Zero();  ///< about the centre

    bool operator==(const MassProperties&) const = default;
};

/// Of a centre of mass, in the world's frame.
struct Motion {
    Vec3 linear = Vec3::Zero();
    Vec3 angular = Vec3::Zero();
};

/// Of a robot's parts, unless they say otherwise.
inline constexpr double hull_friction = 0.3;

/// Of a body that a motor keeps on a straight line. Nothing turns it.
inline MassProperties guided_mass(double mass) {
    return {mass, Vec3::Zero(), 1e9 * mass * Mat3::Identity()};
}

/// A mesh is filled evenly if most of it is closed, and is otherwise an even shell. In its own frame.
MassProperties mass_of(const RigidMesh& mesh, double mass);

MassProperties combine_masses(const std::vector<BodyPart>& parts);

/// Gives a usual mass to each part that has none.
std::vector<BodyPart> weighed(std::vector<BodyPart> parts);

/// What a description states, and for the rest what follows from `parts`.
MassProperties as_stated(const BodyDescription& description, const std::vector<BodyPart>& parts);

}  // namespace simrob::host

// How a rigid body's mass is spread.
#pragma once

#include <vector>

#include "model/scenario.hpp"

namespace simrob {

struct MassProperties {
    double mass = 0;
    Vec3 centre = Vec3::Zero();
    Mat3 inertia = Mat3::Zero();  ///< about the centre

    bool operator==(const MassProperties&) const = default;
};

MassProperties combine_masses(const std::vector<BodyPart>& parts);

}  // namespace simrob

#include "physics/mass.hpp"

namespace simrob {

MassProperties combine_masses(const std::vector<BodyPart>& parts) {
    MassProperties whole;
    for (const BodyPart& part : parts) {
        whole.mass += part.mass;
        whole.centre += part.mass * part.solid.pose.position;
    }
    whole.centre /= whole.mass;
    for (const auto& [solid, mass] : parts) {
        const Mat3& turn = solid.pose.rotation;
        const Vec3 arm = solid.pose.position - whole.centre;
        whole.inertia += mass * (turn * solid.shape.unit_inertia().asDiagonal() * turn.transpose() +
                                 arm.squaredNorm() * Mat3::Identity() - arm * arm.transpose());
    }
    return whole;
}

std::vector<BodyPart> weighed(std::vector<BodyPart> parts) {
    constexpr double usual_density = 400;  // kg/m^3
    for (BodyPart& part : parts) {
        if (part.mass == 0) part.mass = usual_density * part.solid.shape.volume();
    }
    return parts;
}

MassProperties as_stated(const BodyDescription& description, const std::vector<BodyPart>& parts) {
    if (parts.empty() && !description.mass) return {};
    const MassProperties own = parts.empty() ? MassProperties{1} : combine_masses(parts);
    const double mass = description.mass.value_or(own.mass);
    return {mass, description.centre_of_mass.value_or(own.centre),
            description.inertia.value_or(own.inertia * (mass / own.mass))};
}

}  // namespace simrob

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

}  // namespace simrob

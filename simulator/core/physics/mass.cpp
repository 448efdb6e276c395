#include "core/physics/mass.hpp"

#include "core/geometry/rigid_mesh.hpp"

namespace simrob::host {
namespace {

/// The integrals of 1, x and x x^T over simplices.
struct Moments {
    double size = 0;
    Vec3 first = Vec3::Zero();
    Mat3 second = Mat3::Zero();

    /// Over the triangle itself with 3 `corners`, or with 4 over its tetrahedron with the origin.
    void add(const Triangle& triangle, double measure, double corners) {
        const auto& [a, b, c] = triangle.corners;
        const Vec3 sum = a + b + c;
        size += measure;
        first += measure / corners * sum;
        second += measure / (corners * (corners + 1)) *
                  (sum * sum.transpose() + a * a.transpose() + b * b.transpose() + c * c.transpose());
    }
};

}  // namespace

MassProperties mass_of(const RigidMesh& mesh, double mass) {
    Moments solid;
    Moments shell;
    double closed_area = 0;
    for (std::size_t i = 0; i < mesh.facets().size(); ++i) {
        const Triangle& triangle = mesh.facets()[i].triangle;
        const Vec3 normal = triangle.area_normal();
        solid.add(triangle, mesh.facing(i) * normal.dot(triangle.corners[0]) / 6, 4);
        shell.add(triangle, normal.norm() / 2, 3);
        if (mesh.facing(i) != 0) closed_area += normal.norm() / 2;
    }
    const Moments& moments = closed_area > 0.9 * shell.size ? solid : shell;
    const Vec3 centre = moments.first / moments.size;
    const Mat3 spread = moments.second / moments.size - centre * centre.transpose();
    return {mass, centre, mass * (spread.trace() * Mat3::Identity() - spread)};
}

MassProperties combine_masses(const std::vector<BodyPart>& parts) {
    MassProperties whole;
    for (const BodyPart& part : parts) {
        whole.mass += part.mass;
        whole.centre += part.mass * part.solid.pose.position;
    }
    whole.centre /= whole.mass;
    for (const auto& [solid, mass, collision] : parts) {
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

}  // namespace simrob::host

#include "io/urdf/omni_wheels.hpp"

#include <fmt/format.h>

#include <Eigen/LU>
#include <algorithm>

#include "io/urdf/drive.hpp"

namespace simrob::host {
namespace {

struct Disc {
    std::size_t link;
    Vec3 hub;
    Vec3 axle;
    double radius;
    double width;
};

/// Around all that turns with a link, in a frame whose y is the axle and whose z is up.
Bounds turning_bounds(const std::vector<UrdfLink>& links, std::size_t top, const Pose& frame) {
    const std::vector<bool> turns_too = hanging_from(links, top);
    Bounds bounds;
    for (std::size_t i = top; i < links.size(); ++i) {
        if (!turns_too[i]) continue;
        const Pose link = frame.relative(links[i].pose);
        for (const UrdfSolid& solid : links[i].collisions.empty() ? links[i].visuals : links[i].collisions) {
            if (!solid.geom.mesh) bounds.extend(solid.envelope(link).bounds());
            for (const MeshPart& part : solid.geom.mesh ? solid.geom.mesh->parts : std::vector<MeshPart>()) {
                for (const auto& [position, normal, uv] : part.vertices) {
                    const Vec3 point(position[0], position[1], position[2]);
                    bounds.extend((link * solid.geom.pose).to_parent(point.cwiseProduct(solid.geom.mesh_scale)));
                }
            }
        }
    }
    return bounds;
}

/// What spins freely about a level axle, is as long as it is high, and reaches the ground. Its rollers are part of it.
std::vector<Disc> find_discs(const std::vector<UrdfLink>& links) {
    const double ground = bounds_of(links).min().z();
    std::vector<Disc> discs;
    std::vector<bool> is_taken(links.size());
    for (std::size_t link = 1; link < links.size(); ++link) {
        const UrdfJoint& joint = links[link].joint;
        const Vec3 axle = (links[link].pose.rotation * joint.axis).normalized();
        const bool spins = joint.kind == UrdfJoint::Kind::turns && (joint.swing() == 0 || joint.swing() > 3);
        if (is_taken[link] || !spins || std::abs(axle.z()) > 0.1) continue;
        const Pose frame{links[link].pose.position, rotation_from(std::atan2(axle.y(), axle.x()) - pi / 2)};
        const Bounds bounds = turning_bounds(links, link, frame);
        if (bounds.isEmpty()) continue;
        const double radius = std::max(bounds.sizes().x(), bounds.sizes().z()) / 2;
        const bool is_round = std::abs(bounds.sizes().x() - bounds.sizes().z()) < 0.3 * radius &&
                              std::hypot(bounds.center().x(), bounds.center().z()) < 0.15 * radius;
        if (!is_round || frame.position.z() - ground > 1.5 * radius) continue;
        discs.push_back({link, frame.to_parent({0, bounds.center().y(), 0}), axle, radius, bounds.sizes().y()});
        const std::vector<bool> hanging = hanging_from(links, link);
        std::transform(hanging.begin(), hanging.end(), is_taken.begin(), is_taken.begin(), std::logical_or());
    }
    return discs;
}

/// The point that all the axles pass through, seen from above.
std::optional<Vec2> meeting_point(const std::vector<Disc>& discs) {
    Eigen::Matrix2d products = Eigen::Matrix2d::Zero();
    Vec2 sums = Vec2::Zero();
    for (const Disc& disc : discs) {
        const Vec2 across(-disc.axle.y(), disc.axle.x());
        products += across * across.transpose();
        sums += across * across.dot(disc.hub.head<2>());
    }
    if (discs.size() < 3 || products.determinant() < 0.5) return std::nullopt;
    const Vec2 centre = products.inverse() * sums;
    const auto points_at_centre = [&](const Disc& disc) {
        const Vec2 arm = disc.hub.head<2>() - centre;
        return std::abs(cross(disc.axle.head<2>(), arm)) < 0.1 * arm.norm();
    };
    return std::ranges::all_of(discs, points_at_centre) ? std::optional(centre) : std::nullopt;
}

}  // namespace

std::optional<OmniLayout> find_omni_layout(const std::vector<UrdfLink>& links) {
    std::vector<Disc> discs = find_discs(links);
    const std::optional<Vec2> centre = meeting_point(discs);
    if (!centre) return std::nullopt;
    const auto arm_of = [&](const Disc& disc) { return Vec2(disc.hub.head<2>() - *centre); };
    const auto bearing_of = [&](const Disc& disc) {  // from just right of ahead
        return std::remainder(std::atan2(arm_of(disc).y(), arm_of(disc).x()) - pi + 0.01, 2 * pi) + pi - 0.01;
    };
    std::ranges::sort(discs, {}, bearing_of);
    const Disc& first = discs.front();
    OmniLayout layout{{},
                      {centre->x(), centre->y(), first.hub.z() - first.radius},
                      2 * arm_of(first).norm(),
                      first.radius,
                      first.width};
    for (const Disc& disc : discs) {
        const double even =
            bearing_of(first) + 2 * pi * static_cast<double>(layout.wheels.size()) / static_cast<double>(discs.size());
        if ((arm_of(disc) - layout.track / 2 * Vec2(std::cos(even), std::sin(even))).norm() > 0.03 * layout.track ||
            discs.size() > 8) {
            throw InputError(links[disc.link].location,
                             "SimRob needs 3 to 8 omni wheels, evenly spaced round a circle, and this robot's wheels "
                             "are different. To use SimRob's layout instead, write a robot file with urdf: {file: "
                             "FILE, wheels: []}, and give it a `drive` of the type omni");
        }
        layout.wheels.push_back(
            {fmt::format("wheel_{}", layout.wheels.size()), disc.link, disc.hub - layout.origin, even + pi / 2});
    }
    return layout;
}

MappingWriter OmniLayout::write_drive(const std::vector<UrdfLink>& links, const StatedDrive& stated) const {
    const UrdfLink& wheel = links[wheels.front().link];
    MappingWriter drive(wheel.location);
    drive.text("type", "omni")
        .number("track", track)
        .number("wheel_radius", radius)
        .number("wheel_width", std::max(width, 1e-3));
    drive.number("wheels", static_cast<double>(wheels.size())).number("first_wheel", wheels.front().heading - pi / 2);
    write_drive_limits(wheel.joint, radius, stated, drive);
    return drive;
}

}  // namespace simrob::host

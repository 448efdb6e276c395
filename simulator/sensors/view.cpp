#include "sensors/view.hpp"

#include <algorithm>

namespace simrob {

void View::look_around(double range, bool sees_self) {
    shapes_.clear();
    scene.moving.collect(pose.position, range, vehicle.id, shapes_);
    if (!sees_self) return;
    constexpr double mounting_tolerance = 2e-3;  // m
    const auto others = std::ssize(shapes_);
    for (const PlacedShape& part : vehicle.hull) {
        shapes_.push_back(vehicle.placed(part));
    }
    vehicle.append_limb_shapes(shapes_);
    const auto holds_sensor = [&](const OwnedShape& own) {
        return own.solid.shape.contains(own.solid.pose.to_local(pose.position), mounting_tolerance);
    };
    shapes_.erase(std::remove_if(shapes_.begin() + others, shapes_.end(), holds_sensor), shapes_.end());
}

Hit View::trace(const Vec3& origin, const Vec3& direction, double range, Ray ray) const {
    Hit hit = scenery.trace(origin, direction, range, ray);
    for (const auto& [solid, owner, part] : shapes_) {
        const Vec3 to_centre = solid.pose.position - origin;
        if (to_centre.cross(direction).squaredNorm() > solid.shape.half_size.squaredNorm()) continue;
        const double distance = ray_distance(solid, origin, direction);
        if (distance >= hit.distance || distance > range || (ray == Ray::light && scenery.surface(owner).glass))
            continue;
        hit = {distance, normal_at(solid, origin + distance * direction), owner};
    }
    return hit;
}

void View::shine(std::span<const Vec3> directions, double range, std::span<double> distances) const {
    scenery.shine(pose.position, directions, range, distances);
    for (const auto& [solid, owner, part] : shapes_) {
        // A ray that meets the ball around it goes at least this far towards its centre.
        const Vec3 to_centre = solid.pose.position - pose.position;
        const double squared_tangent = to_centre.squaredNorm() - solid.shape.half_size.squaredNorm();
        const double least_along = squared_tangent > 0 ? std::sqrt(squared_tangent) : -infinity;
        for (std::size_t i = 0; i < directions.size(); ++i) {
            if (to_centre.dot(directions[i]) < least_along) continue;
            const double distance = ray_distance(solid, pose.position, directions[i]);
            if (distance < distances[i] && distance <= range && !scenery.surface(owner).glass) distances[i] = distance;
        }
    }
}

bool View::is_buried() const {
    const auto holds_sensor = [&](const OwnedShape& shape) {
        return shape.solid.shape.contains(shape.solid.pose.to_local(pose.position), 0);
    };
    if (std::ranges::any_of(shapes_, holds_sensor)) return true;

    // Meshes have no inside, so look for a surface between the sensor and its own robot.
    constexpr double deepest_burial = 0.1;  // m
    const Vec3 inward = vehicle.pose.to_parent(vehicle.chassis.mass.centre) - pose.position;
    return inward.norm() > 0 &&
           scenery.cast(pose.position, inward.normalized(), std::min(inward.norm(), deepest_burial)) < infinity;
}

std::vector<Vec3> fill_cone(double half_angle, int rings) {
    std::vector<Vec3> directions{Vec3::UnitX()};
    for (int ring = 1; ring <= rings; ++ring) {
        const double off_axis = half_angle * ring / rings;
        for (int i = 0; i < 6 * ring; ++i) {
            const double around = 2 * pi * i / (6 * ring);
            directions.emplace_back(std::cos(off_axis), std::sin(off_axis) * std::cos(around),
                                    std::sin(off_axis) * std::sin(around));
        }
    }
    return directions;
}

}  // namespace simrob

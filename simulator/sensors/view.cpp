#include "sensors/view.hpp"

#include <algorithm>

namespace simrob {

void MovingShapes::update() {
    shapes_.clear();
    groups_.clear();
    const auto end_group = [&](const Mover& mover) {
        groups_.push_back({mover.id, mover.pose.to_parent(mover.extent.center()), mover.extent.sizes().norm() / 2,
                           groups_.empty() ? 0 : groups_.back().end, shapes_.size()});
    };
    for (const Mover& prop : arena_.props) {
        shapes_.push_back(prop.placed(prop.hull.front()));
        end_group(prop);
    }
    for (std::size_t robot = 0; robot < robots_.size(); ++robot) {
        const Vehicle& vehicle = arena_.vehicles[robot];
        const std::vector<Link>& links = robots_[robot].links;
        for (std::size_t link = 0; link < links.size(); ++link) {
            const Pose link_pose = vehicle.link_pose(link);
            for (const PlacedShape& part : links[link].shapes) {
                shapes_.push_back({{part.shape, link_pose * part.pose}, vehicle.id});
            }
        }
        end_group(vehicle);
    }
    current_ = true;
}

void MovingShapes::collect(const Vec3& centre, double radius, EntityId except, std::vector<OwnedShape>& found) {
    if (arena_.movers.size() < 2) return;
    if (!current_) update();
    for (const Group& group : groups_) {
        if (group.owner == except || (group.centre - centre).norm() > radius + group.radius) continue;
        const auto own = std::span(shapes_).subspan(group.begin, group.end - group.begin);
        found.insert(found.end(), own.begin(), own.end());
    }
}

void View::look_around(double range, bool sees_self) {
    shapes_.clear();
    moving_.collect(pose.position, range, vehicle.id, shapes_);
    if (!sees_self) return;
    constexpr double mounting_tolerance = 2e-3;  // m
    for (const PlacedShape& part : vehicle.hull) {
        const OwnedShape own = vehicle.placed(part);
        if (!part.shape.contains(own.solid.pose.to_local(pose.position), mounting_tolerance)) shapes_.push_back(own);
    }
}

double View::cast(const Vec3& direction, double range) const {
    double distance = scenery.cast(pose.position, direction, range);
    for (const OwnedShape& shape : shapes_) {
        const Vec3 to_centre = shape.solid.pose.position - pose.position;
        if (to_centre.cross(direction).squaredNorm() > shape.solid.shape.half_size.squaredNorm()) continue;
        distance = std::min(distance, ray_distance(shape.solid, pose.position, direction));
    }
    return distance <= range ? distance : infinity;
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

}  // namespace simrob

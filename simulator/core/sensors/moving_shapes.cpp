#include "core/sensors/moving_shapes.hpp"

#include <algorithm>
#include <span>

namespace simrob::host {

void MovingShapes::update() {
    const std::lock_guard lock(updating_);
    if (current_) return;
    shapes_.clear();
    groups_.clear();
    const auto end_group = [&](const MovingBody& body) {
        groups_.push_back({body.id, body.pose.to_parent(body.extent.center()), body.extent.sizes().norm() / 2,
                           groups_.empty() ? 0 : groups_.back().end, shapes_.size()});
    };
    for (const MovingBody& object : world_state_.objects) {
        shapes_.push_back(object.hull.front().placed(object.pose, object.id));
        end_group(object);
    }
    for (const Vehicle& vehicle : world_state_.vehicles) {
        vehicle.append_shapes(shapes_);
        for (std::size_t wheel = 0; wheel < vehicle.chassis.drive->wheels.size(); ++wheel) {
            shapes_.push_back(vehicle.wheel_shape(wheel));
        }
        end_group(vehicle);
    }
    std::ranges::sort(groups_, {}, [](const Group& group) { return std::pair(group.centre.x(), group.owner); });
    largest_radius_ = std::ranges::max(groups_, {}, &Group::radius).radius;
    current_ = true;
}

void MovingShapes::collect(const Vec3& centre, double radius, EntityId except, std::vector<OwnedShape>& found) {
    if (people_ != nullptr) people_->collect(centre, radius, found);
    if (world_state_.body_count() < 2) return;
    if (!current_) update();
    const auto x_of = [](const Group& group) { return group.centre.x(); };
    const auto first = std::ranges::lower_bound(groups_, centre.x() - radius - largest_radius_, {}, x_of);
    const auto last = std::ranges::upper_bound(groups_, centre.x() + radius + largest_radius_, {}, x_of);
    for (const Group& group : std::span(first, last)) {
        if (group.owner == except || (group.centre - centre).squaredNorm() > std::pow(radius + group.radius, 2))
            continue;
        const auto own = std::span(shapes_).subspan(group.begin, group.end - group.begin);
        found.insert(found.end(), own.begin(), own.end());
    }
}

}  // namespace simrob::host

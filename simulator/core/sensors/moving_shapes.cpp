#include "core/sensors/moving_shapes.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>

namespace simrob::host {

namespace {

double band_at(double y) {
    constexpr double width = 8;  // m
    return std::floor(y / width);
}

/// False only if it lies wholly outside. `offset` leads to it from the field's centre.
bool may_hold(const FieldOfView& field, const Vec3& offset, const PlacedShape& solid) {
    const Vec3& half = solid.shape.half_size;
    return field.cone ? field.cone->may_reach(offset, half.norm() + flush_depth)
                      : std::abs(field.normal.dot(offset)) <=
                            solid.pose.turn_to_local(field.normal).cwiseAbs().dot(half) + 1e-4;
}

}  // namespace

void MovingShapes::update() {
    const std::lock_guard lock(updating_);
    if (current_) return;
    shapes_.clear();
    groups_.clear();
    const auto end_group = [&](const MovingBody& body) {
        const Vec3 centre = body.pose.to_parent(body.extent.center());
        groups_.push_back({band_at(centre.y()), body.id, centre, body.extent.sizes().norm() / 2,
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
    std::ranges::sort(groups_, {},
                      [](const Group& group) { return std::tuple(group.band, group.centre.x(), group.owner); });
    largest_radius_ = std::ranges::max(groups_, {}, &Group::radius).radius;
    current_ = true;
}

void MovingShapes::collect(const Group& group, const FieldOfView& field, std::vector<OwnedShape>& found) const {
    const Vec3 offset = group.centre - field.centre;
    if (offset.squaredNorm() > std::pow(field.radius + group.radius, 2)) return;
    const bool is_close = offset.squaredNorm() <= std::pow(field.blind_radius + group.radius, 2);
    if (!is_close && field.cone && !field.cone->may_reach(offset, group.radius + 1e-3)) return;
    for (const OwnedShape& shape : std::span(shapes_).subspan(group.begin, group.end - group.begin)) {
        if (is_close || may_hold(field, shape.solid.pose.position - field.centre, shape.solid)) found.push_back(shape);
    }
}

void MovingShapes::collect(const FieldOfView& field, EntityId except, std::vector<OwnedShape>& found) {
    if (people_ != nullptr) people_->collect(field.centre, field.radius, found);
    if (world_state_.body_count() < 2) return;
    if (!current_) update();
    const Vec3 least = field.centre.array() - (field.radius + largest_radius_);
    const Vec3 most = field.centre.array() + (field.radius + largest_radius_);
    const auto first_from = [&](auto start, double band) {
        return std::ranges::lower_bound(start, groups_.end(), std::pair(band, least.x()), {},
                                        [](const Group& one) { return std::pair(one.band, one.centre.x()); });
    };
    const double last_band = band_at(most.y());
    for (auto group = first_from(groups_.begin(), band_at(least.y()));
         group != groups_.end() && group->band <= last_band;) {
        if (const double x = group->centre.x(); x < least.x() || x > most.x()) {
            group = first_from(group + 1, group->band + (x < least.x() ? 0 : 1));
            continue;
        }
        if (group->owner != except) collect(*group, field, found);
        ++group;
    }
}

}  // namespace simrob::host

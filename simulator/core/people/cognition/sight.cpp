#include "core/people/cognition/sight.hpp"

#include <algorithm>

namespace simrob::host {

Sight::Sight(const WorldState& world_state, const Crowd& crowd, std::size_t person)
    : world_state_(world_state),
      eye_(crowd[person].spot.position + Vec3(0, 0, 0.93 * crowd.height_of(person))),
      facing_(crowd[person].facing),
      range_(world_state.scenario().script->people[person].character->sight),
      least_cosine_(std::cos(world_state.scenario().script->people[person].character->field_of_view / 2)) {
    for (const Obstacle& thing : crowd.obstacles()) {
        const bool is_near = (thing.centre - eye_.head<2>()).norm() < range_ + thing.half_size.norm();
        if (is_near && !thing.is_robot && thing.gap_to(eye_.head<2>()).distance > 0) screens_.push_back(&thing);
    }
}

bool Sight::is_in_view(const Vec3& point, std::optional<EntityId> owner) const {
    const double distance = (point - eye_).norm();
    if (distance > range_) return false;
    if (distance < 1e-6) return true;
    const Hit hit = world_state_.geometry().trace(eye_, (point - eye_) / distance, distance, Ray::light);
    const auto hides_it = [&](const Obstacle* screen) {
        return world_state_.body(screen->body).id != owner && screen->hides(eye_, point);
    };
    return (hit.distance == infinity || hit.owner == owner) && std::ranges::none_of(screens_, hides_it);
}

bool Sight::sees(const Vec3& point, std::optional<EntityId> owner) const {
    constexpr double very_near = 1.5;  // m
    const Vec2 offset = (point - eye_).head<2>();
    const bool is_noticed =
        looks_all_round || offset.norm() < very_near || offset.dot(facing_) >= least_cosine_ * offset.norm();
    return is_noticed && is_in_view(point, owner);
}

}  // namespace simrob::host

#include "core/physics/person_bodies.hpp"

#include <algorithm>
#include <cmath>

namespace simrob::host {
namespace {

double mass_for_height(double height) {
    constexpr double adult_mass = 70;      // kg
    constexpr double adult_height = 1.72;  // m
    return adult_mass * std::pow(height / adult_height, 3);
}

}  // namespace

void gather_people(const WorldState& world_state, const Pedestrians* crowd, Neighbours::Bodies group,
                   std::vector<PersonBody>& people) {
    people.clear();
    if (crowd == nullptr) return;
    thread_local std::vector<OwnedShape> near;
    for (const std::size_t index : group) {
        const MovingBody& body = world_state.body(index);
        const Bounds bounds = body.bounds();
        near.clear();
        crowd->collect(bounds.center(), bounds.sizes().head<2>().norm() / 2 + body.reach, near);
        for (const OwnedShape& person : near) {
            const bool is_listed = std::ranges::count(people, person.owner, &PersonBody::id) > 0;
            if (is_listed || bounds.exteriorDistance(person.solid.bounds()) > body.reach) continue;
            const MassProperties mass = guided_mass(mass_for_height(2 * person.solid.shape.half_size.z()));
            people.push_back({person.owner, person.solid, person.solid.pose.position, mass});
        }
    }
    std::ranges::sort(people, {}, &PersonBody::id);
    for (PersonBody& person : people) {
        const auto last = world_state.pushed_people.find(person.id);
        if (last == world_state.pushed_people.end()) continue;
        person.is_pinned = last->second.is_pinned;
        if (!person.is_pinned) person.motion.linear = last->second.velocity;
    }
}

void displace_people(WorldState& world_state, Pedestrians& crowd, const std::vector<PersonBody>& people) {
    constexpr double least_push = 1e-6;  // m
    world_state.pushed_people.clear();
    for (const PersonBody& person : people) {
        const Vec2 offset = (person.solid.pose.position - person.start).head<2>();
        const bool is_pushed = offset.norm() > least_push;
        if (!is_pushed && !person.is_pinned) continue;
        const bool is_pinned = !is_pushed || crowd.displace(person.id, offset).dot(offset) < 0.9 * offset.squaredNorm();
        world_state.pushed_people.emplace(person.id, PushedPerson{person.motion.linear, is_pinned});
    }
}

}  // namespace simrob::host

#include "actors/encounters.hpp"

#include <algorithm>

namespace simrob {
namespace {

Vec3 nearest_on(const PlacedShape& solid, const Vec3& point) {
    return solid.pose.to_parent(solid.shape.closest_point(solid.pose.to_local(point)));
}

/// Where a solid comes nearest to a person. The depth is negative across a gap.
Contact approach(const PlacedShape& solid, const Vec3& feet, const Person& person) {
    const auto on_axis = [&](double height) {
        return Vec3(feet.x(), feet.y(), std::clamp(height, feet.z(), feet.z() + person.height));
    };
    const Vec3 point = nearest_on(solid, on_axis(nearest_on(solid, on_axis(solid.pose.position.z())).z()));
    const Vec3 offset = point - on_axis(point.z());
    const double beside = offset.head<2>().norm() - person.radius;
    const Vec2 way_out =
        offset.head<2>().isZero() ? Vec2((solid.pose.position - feet).head<2>()) : Vec2(offset.head<2>());
    return {point, Vec3(way_out.x(), way_out.y(), 0).normalized(),
            offset.z() == 0 ? -beside : -std::hypot(std::max(beside, 0.0), offset.z())};
}

void meet(Arena& arena, Vehicle& vehicle, const RobotModel& model, Crowd& crowd, std::size_t person, double time) {
    const Vec3 feet = crowd.position_at(person, time);
    Contact deepest{.depth = -infinity};
    std::size_t touching_link = 0;
    for (std::size_t link = 0; link < model.links.size(); ++link) {
        for (const PlacedShape& part : model.links[link].shapes) {
            const Contact contact = approach({part.shape, vehicle.link_pose(link) * part.pose}, feet,
                                             arena.scenario.world.population.people[person]);
            if (contact.depth > deepest.depth) std::tie(deepest, touching_link) = std::pair(contact, link);
        }
    }
    vehicle.closest_approach = std::clamp(-deepest.depth, 0.0, vehicle.closest_approach);
    constexpr double touching = 1e-4;  // m
    if (deepest.depth > -touching) crowd.startle(person);
    if (deepest.depth <= 0) return;
    deepest.other = arena.person_id(person);
    const std::size_t part = std::max(touching_link + 1, vehicle.first_limb_link()) - vehicle.first_limb_link();
    arena.note_touch(vehicle, deepest, time, static_cast<std::uint32_t>(part));

    // The engine keeps the robot out of them, and this keeps them from walking into it. A tyre is rounder than the
    // wheel that is measured here, so there they lose no more than their own step.
    const bool is_wheel = touching_link > 0 && touching_link <= model.drive.wheel_count;
    const Vec3 own_step = feet - crowd.position_at(person, time - arena.scenario.step);
    const double setback = is_wheel ? std::min(deepest.depth, own_step.dot(deepest.normal)) : deepest.depth;
    if (setback > touching) crowd.displace(person, -setback * deepest.normal.head<2>());
}

}  // namespace

void watch_encounters(Arena& arena, std::span<const RobotModel> robots, Crowd& crowd, double time) {
    for (std::size_t robot = 0; robot < robots.size(); ++robot) {
        Vehicle& vehicle = arena.vehicles[robot];
        const Vec2 centre = vehicle.pose.to_parent(vehicle.extent.center()).head<2>();
        const double own_reach = vehicle.extent.sizes().norm() / 2 + crowd.reach();
        crowd.grid().around(centre, own_reach + vehicle.closest_approach, [&](const Pedestrian& one) {
            if ((one.position - centre).norm() < own_reach + vehicle.closest_approach)
                meet(arena, vehicle, robots[robot], crowd, one.person, time);
        });
    }
}

}  // namespace simrob

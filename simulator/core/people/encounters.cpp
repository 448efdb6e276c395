#include "core/people/encounters.hpp"

#include <algorithm>

#include "core/geometry/convex.hpp"
#include "core/geometry/rigid_mesh.hpp"

namespace simrob::host {
namespace {

/// Where a convex thing comes nearest to a person. The depth is negative across a gap.
Contact approach(const Convex& convex, const Vec3& feet, const Person& person) {
    const auto on_axis = [&](double height) {
        return Vec3(feet.x(), feet.y(), std::clamp(height, feet.z(), feet.z() + person.height));
    };
    const Vec3 point = convex.closest_point(on_axis(convex.closest_point(on_axis(convex.centre().z())).z()));
    const Vec3 offset = point - on_axis(point.z());
    const double beside = offset.head<2>().norm() - person.radius;
    const Vec2 way_out = offset.head<2>().isZero() ? Vec2((convex.centre() - feet).head<2>()) : Vec2(offset.head<2>());
    return {point, Vec3(way_out.x(), way_out.y(), 0).normalized(),
            offset.z() == 0 ? -beside : -std::hypot(std::max(beside, 0.0), offset.z())};
}

/// A mesh is measured by its box until that touches.
Contact approach(const OwnedShape& shape, const Vec3& feet, const Person& person) {
    Contact nearest = approach(Convex(shape.solid), feet, person);
    if (shape.mesh == nullptr || nearest.depth < 0) return nearest;
    std::vector<Facet> facets;
    shape.mesh->collect(shape, feet + Vec3(0, 0, person.height / 2), person.height / 2 + person.radius, facets);
    nearest.depth = -person.radius;
    for (const Facet& facet : facets) {
        const Contact contact = approach(Convex(facet.triangle), feet, person);
        if (contact.depth > nearest.depth) nearest = contact;
    }
    return nearest;
}

void meet(WorldState& world_state, Vehicle& vehicle, Crowd& crowd, std::size_t person, double time) {
    thread_local std::vector<OwnedShape> shapes;
    shapes.clear();
    vehicle.append_shapes(shapes);
    const std::size_t first_wheel = shapes.size();
    for (std::size_t wheel = 0; wheel < vehicle.chassis.drive->wheels.size(); ++wheel) {
        shapes.push_back(vehicle.wheel_shape(wheel));
    }
    const Vec3 feet = crowd.position_at(person, time);
    Contact deepest{.depth = -infinity};
    std::size_t touching_shape = 0;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        const Contact contact = approach(shapes[i], feet, world_state.scenario().world.population.people[person]);
        if (contact.depth > deepest.depth) std::tie(deepest, touching_shape) = std::pair(contact, i);
    }
    vehicle.closest_approach = std::clamp(-deepest.depth, 0.0, vehicle.closest_approach);
    constexpr double touching = 1e-4;  // m
    if (deepest.depth > -touching) crowd.startle(person);
    if (deepest.depth <= 0) return;
    deepest.other = world_state.person_id(person);
    world_state.note_touch(vehicle, deepest, time, shapes[touching_shape].part);

    // The engine keeps the robot out of them, and this keeps them from walking into it. A tyre is rounder than the
    // wheel that is measured here, so there they lose no more than their own step.
    const bool is_wheel = touching_shape >= first_wheel;
    const Vec3 own_step = feet - crowd.position_at(person, time - world_state.scenario().step);
    const double setback = is_wheel ? std::min(deepest.depth, own_step.dot(deepest.normal)) : deepest.depth;
    if (setback > touching) crowd.displace(person, -setback * deepest.normal.head<2>());
}

}  // namespace

void watch_encounters(WorldState& world_state, Crowd& crowd, double time) {
    for (Vehicle& vehicle : world_state.vehicles) {
        const Vec2 centre = vehicle.pose.to_parent(vehicle.extent.center()).head<2>();
        const double own_reach = vehicle.extent.sizes().norm() / 2 + crowd.reach();
        crowd.grid().around(centre, own_reach + vehicle.closest_approach, [&](const Pedestrian& one) {
            if ((one.position - centre).norm() < own_reach + vehicle.closest_approach)
                meet(world_state, vehicle, crowd, one.person, time);
        });
    }
}

}  // namespace simrob::host

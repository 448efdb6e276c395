#include "core/sensors/view.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/geometry/beam_fan.hpp"
#include "core/geometry/rigid_mesh.hpp"

namespace simrob::host {
namespace {

/// Where a ray meets a moving shape, if it does within `range`.
Hit trace_shape(const OwnedShape& shape, const StaticGeometry& geometry, const Vec3& origin, const Vec3& direction,
                double range, Ray ray) {
    const double distance = ray_distance(shape.solid, origin, direction);
    if (distance > range || distance == infinity) return {};
    if (shape.mesh != nullptr) return shape.mesh->trace(shape, origin, direction, range, ray);
    if (ray == Ray::facets || (ray == Ray::light && geometry.surface(shape.owner).glass)) return {};
    const auto is_leaving = [&] {
        return !shape.solid.shape.contains(shape.solid.pose.to_local(origin + flush_depth * direction), edge_tolerance);
    };
    if (distance < edge_tolerance && is_leaving()) return {};  // it starts on the surface
    return {distance, normal_at(shape.solid, origin + distance * direction), shape.owner};
}

/// For each owner, how much more often a ray leaves it than enters it.
std::map<EntityId, int> count_exits_from(const SurfaceIndex& index, const Vec3& origin, const Vec3& direction,
                                         double range) {
    constexpr int most_surfaces = 64;
    std::map<EntityId, int> exits;
    double gone = 2 * flush_depth;  // on a surface, it is not yet inside
    for (int surface = 0; surface < most_surfaces && gone < range; ++surface) {
        gone += index.trace(origin + gone * direction, direction, range - gone, Ray::facets).distance;
        if (gone == infinity) break;
        std::set<std::pair<EntityId, int>> crossings;  // two triangles that share an edge are one
        for (const Hit& hit : index.hits_at(origin, direction, gone, Ray::facets)) {
            crossings.emplace(hit.owner, hit.normal.dot(direction) > 0 ? 1 : -1);
        }
        for (const auto& [owner, sign] : crossings) {
            exits[owner] += sign;
        }
        gone += 2 * flush_depth;
    }
    return exits;
}

}  // namespace

thread_local std::vector<OwnedShape> View::nearby;

void View::look_within(FieldOfView field, bool sees_self) {
    nearby.clear();
    field.blind_radius = (vehicle.centre_of_mass() - pose.position).norm() + 1e-3;
    scene.moving.collect(field, vehicle.id, nearby);
    if (!sees_self) return;
    constexpr double mounting_tolerance = 2e-3;  // m
    const auto others = std::ssize(nearby);
    vehicle.append_shapes(nearby);
    const auto holds_sensor = [&](const OwnedShape& own) {
        return own.solid.shape.contains(own.solid.pose.to_local(pose.position), mounting_tolerance);
    };
    nearby.erase(std::remove_if(nearby.begin() + others, nearby.end(), holds_sensor), nearby.end());
}

Hit View::trace(const Vec3& origin, const Vec3& direction, double range, Ray ray) const {
    Hit hit = geometry.trace(origin, direction, range, ray);
    for (const OwnedShape& shape : nearby) {
        const Vec3 to_centre = shape.solid.pose.position - origin;
        if (to_centre.cross(direction).norm() > shape.solid.shape.half_size.norm() + edge_tolerance) continue;
        const Hit other =
            trace_shape(shape, geometry, origin, direction, std::min(range, hit.distance + flush_depth), ray);
        if (other.distance < infinity) hit = other;  // what moves covers what is flush with it
    }
    return hit;
}

void View::shine(std::span<const Vec3> directions, double range, std::span<double> distances) const {
    geometry.shine(pose.position, directions, range, distances);
    for (const OwnedShape& shape : nearby) {
        // A ray that meets the ball around it goes at least this far towards its centre.
        const Vec3 to_centre = shape.solid.pose.position - pose.position;
        const double squared_tangent = to_centre.squaredNorm() - shape.solid.shape.half_size.squaredNorm();
        const double least_along = squared_tangent > 0 ? std::sqrt(squared_tangent) - flush_depth : -infinity;
        for (std::size_t i = 0; i < directions.size(); ++i) {
            if (to_centre.dot(directions[i]) < least_along) continue;
            const double nearest = std::min(range, distances[i]);
            const Hit hit = trace_shape(shape, geometry, pose.position, directions[i], nearest, Ray::light);
            distances[i] = std::min(distances[i], hit.distance);
        }
    }
}

void View::scan(const BeamFan& fan, double range, std::span<double> distances) const {
    geometry.scan(fan, pose, range, distances);
    for (const OwnedShape& shape : nearby) {
        if (shape.mesh == nullptr &&
            (geometry.surface(shape.owner).glass || fan.shorten(pose, shape.solid, range, distances)))
            continue;
        fan.for_each_towards(pose, shape.solid, range, [&](std::size_t beam) {
            const double nearest = std::min(range, distances[beam]);
            const Hit hit = trace_shape(shape, geometry, pose.position, fan.direction(pose, beam), nearest, Ray::light);
            distances[beam] = std::min(distances[beam], hit.distance);
        });
    }
}

std::map<EntityId, int> View::count_exits(const Vec3& direction, double range) const {
    std::map<EntityId, int> exits = count_exits_from(geometry.objects(), pose.position, direction, range);
    std::erase_if(exits, [&](const auto& entry) { return !geometry.is_mesh(entry.first); });
    for (const auto& [solid, owner, part, mesh] : nearby) {
        if (mesh == nullptr || owner == vehicle.id) continue;
        exits[owner] += count_exits_from(mesh->index(), solid.pose.to_local(pose.position),
                                         solid.pose.turn_to_local(direction), range)[0];
    }
    return exits;
}

/// A mesh may be wound either way, or be a room that is modelled as a plain box. So the sensor counts as inside one
/// that it has to leave both on the way to its own robot and on the way out.
bool View::is_buried(double ahead) const {
    const Vec3 face = pose.position + ahead * pose.rotation.col(0);
    const auto is_within = [&](const OwnedShape& shape, double reach) {
        return (shape.solid.pose.position - face).squaredNorm() <=
               2 * (shape.solid.shape.half_size.squaredNorm() + reach * reach);
    };
    const auto holds_sensor = [&](const OwnedShape& shape) {
        return shape.mesh == nullptr && is_within(shape, 0) &&
               shape.solid.shape.contains(shape.solid.pose.to_local(face), -edge_tolerance);
    };
    if (std::ranges::any_of(nearby, holds_sensor) || geometry.is_in_solid(face)) return true;

    const Vec3 inward = vehicle.centre_of_mass() - face;
    const double length = inward.norm();
    if (length < flush_depth) return false;
    const Vec3 direction = inward / length;
    const Vec3 start = face + flush_depth * direction;
    const bool is_above_all =
        std::min(face.z(), face.z() + inward.z()) > vehicle.nearby.top() + 2 * flush_depth &&
        vehicle.nearby.covers(vehicle.pose, vehicle.extent,
                              std::max(vehicle.extent.exteriorDistance(vehicle.pose.to_local(face)),
                                       vehicle.extent.exteriorDistance(vehicle.mass.centre)));
    double first = is_above_all ? infinity : geometry.trace(start, direction, length, Ray::facets).distance;
    for (const OwnedShape& shape : nearby) {
        const bool is_flat = shape.mesh != nullptr || shape.solid.shape.kind == Shape::Kind::box;
        if (is_flat && shape.owner != vehicle.id && is_within(shape, length + flush_depth))
            first = std::min(first, trace_shape(shape, geometry, start, direction, length, Ray::solid).distance);
    }
    if (first == infinity) return false;

    // One that sticks out of its robot can be pushed through a thin wall or door.
    constexpr double deepest_burial = 0.1;  // m
    if (first < deepest_burial) return true;

    const std::map<EntityId, int> outwards = count_exits(-direction, rule::length.most);
    return std::ranges::any_of(count_exits(direction, length), [&](const auto& exits) {
        const auto beyond = outwards.find(exits.first);
        return exits.second != 0 && beyond != outwards.end() && beyond->second != 0;
    });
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

}  // namespace simrob::host

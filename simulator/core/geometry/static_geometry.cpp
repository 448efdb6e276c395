#include "core/geometry/static_geometry.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/geometry/beam_fan.hpp"
#include "core/model/world.hpp"

namespace simrob::host {
namespace {

std::vector<std::vector<Surface>> list_surfaces(const World& world) {
    std::vector<std::vector<Surface>> surfaces;
    surfaces.reserve(world.objects.size() + 1);
    for (const Object& object : world.objects) {
        surfaces.push_back(object.part_surfaces.empty() ? std::vector{object.surface} : object.part_surfaces);
    }
    surfaces.push_back({world.ground.value_or(Ground{}).surface});
    return surfaces;
}

std::size_t triangle_count(const Geom& geom) {
    return geom.mesh ? geom.mesh->triangle_count() : 12;
}

std::size_t triangle_count(const World& world, std::span<const EntityId> objects) {
    return std::transform_reduce(objects.begin(), objects.end(), std::size_t{0}, std::plus(),
                                 [&](EntityId id) { return triangle_count(world.objects[id].geom); });
}

std::vector<EntityId> fixed_objects(const World& world) {
    std::vector<EntityId> fixed;
    for (EntityId id = 0; id < world.objects.size(); ++id) {
        if (!world.objects[id].moves()) fixed.push_back(id);
    }
    return fixed;
}

/// A mesh that has most of the triangles, and many, with all other fixed objects in or on it. It is the street on
/// which each seed parks other cars.
std::optional<EntityId> find_base(const World& world) {
    const std::vector<EntityId> fixed = fixed_objects(world);
    const std::size_t enough = std::max<std::size_t>(triangle_count(world, fixed) / 2, 4000);
    const auto base =
        std::ranges::find_if(fixed, [&](EntityId id) { return triangle_count(world.objects[id].geom) > enough; });
    if (base == fixed.end()) return {};
    const Bounds room = world.objects[*base].geom.bounds();
    const auto is_within = [&](EntityId id) {
        const Bounds box = world.objects[id].geom.bounds();
        return id == *base || (box.center() - room.center()).norm() + box.sizes().norm() / 2 < room.sizes().norm() / 2;
    };
    return std::ranges::all_of(fixed, is_within) ? std::optional(*base) : std::nullopt;
}

Nearby surfaces_of(const World& world, std::span<const EntityId> objects) {
    Nearby all;
    all.facets.reserve(triangle_count(world, objects));
    for (const EntityId id : objects) {
        const Geom& geom = world.objects[id].geom;
        if (geom.mesh) {
            append_mesh(*geom.mesh, geom.mesh_scale, geom.pose, id, all.facets);
        } else if (geom.shape.kind == Shape::Kind::box) {
            append_box({{geom.shape, geom.pose}, id}, all.facets);
        } else {
            all.curved.push_back({{geom.shape, geom.pose}, id});
        }
    }
    return all;
}

}  // namespace

Vec2 texture_point(const MeshPart& part, const Hit& hit) {
    Vec2 uv = Vec2::Zero();
    for (int corner = 0; corner < 3; ++corner) {
        const auto& [u, v] = part.vertices[part.triangles[hit.place][corner]].uv;
        uv += hit.weights[corner] * Vec2(u, v);
    }
    return uv;
}

StaticGeometry::StaticGeometry(const World& world, const std::string& instruction_set, const StaticGeometry* same_base)
    : has_ground_(world.ground.has_value()),
      surfaces_(list_surfaces(world)),
      base_id_(find_base(world)),
      index_(build_index(world, instruction_set, same_base)) {
    std::vector<BoundsTree::Item> boxes;
    for (EntityId id = 0; id < world.objects.size(); ++id) {
        const Geom& geom = world.objects[id].geom;
        is_mesh_.push_back(geom.mesh != nullptr);
        has_fixed_meshes_ = has_fixed_meshes_ || (geom.mesh && !world.objects[id].moves());
        if (geom.mesh || world.objects[id].moves()) continue;
        solids_.push_back({{geom.shape, geom.pose}, id});
        is_glass_.push_back(surface(id).glass);
        boxes.push_back({solids_.back().solid.bounds(), static_cast<std::uint32_t>(boxes.size())});
    }
    solid_tree_ = WideTree(std::move(boxes));
}

SurfaceIndex StaticGeometry::build_index(const World& world, const std::string& instruction_set,
                                         const StaticGeometry* same_base) {
    const auto is_glass = [this](EntityId owner, std::uint32_t part) { return surface(owner, part).glass; };
    std::vector<EntityId> fixed = fixed_objects(world);
    if (!base_id_) return {surfaces_of(world, fixed), is_glass, instruction_set};
    if (same_base != nullptr && same_base->base_id_ == base_id_) {
        base_ = same_base->base_;
    } else {
        base_.emplace(surfaces_of(world, {&*base_id_, 1}), is_glass, instruction_set,
                      world.objects[*base_id_].geom.bounds());
    }
    std::erase(fixed, *base_id_);
    return {base_.value(), surfaces_of(world, fixed), is_glass};
}

double StaticGeometry::ground_distance(const Vec3& origin, const Vec3& direction) const {
    const bool crosses = origin.z() * direction.z() < 0 && std::abs(direction.z()) > parallel_sine;
    return has_ground_ && crosses ? -origin.z() / direction.z() : infinity;
}

Hit StaticGeometry::trace(const Vec3& origin, const Vec3& direction, double range, Ray ray) const {
    const double to_ground = ground_distance(origin, direction);
    Hit hit = index_.trace(origin, direction, std::min(to_ground + flush_depth, range), ray);
    if (hit.distance < infinity) return hit;  // what is flush with the ground covers it
    return to_ground <= range && to_ground < infinity ? Hit{to_ground, Vec3::UnitZ(), ground_id()} : Hit();
}

void StaticGeometry::shine(const Vec3& origin, std::span<const Vec3> directions, double range,
                           std::span<double> distances) const {
    index_.shine(origin, directions, range, distances);
    for (std::size_t i = 0; i < directions.size(); ++i) {
        const double to_ground = ground_distance(origin, directions[i]);
        if (to_ground < distances[i] && to_ground <= range) distances[i] = to_ground;
    }
}

bool StaticGeometry::scan_solids(const BeamFan& fan, const Pose& pose, double range,
                                 std::span<double> distances) const {
    if (has_fixed_meshes_) return false;
    const Vec3 reach = range * pose.rotation.leftCols<2>().rowwise().norm().array() + flush_depth;
    const std::size_t most_solids = 48 + fan.size() / 2;
    thread_local std::vector<const OwnedShape*> near;
    near.clear();
    const auto is_too_many = [&](std::uint32_t place) {
        if (!is_glass_[place]) near.push_back(&solids_[place]);
        return near.size() > most_solids;
    };
    if (solid_tree_.search_in({pose.position - reach, pose.position + reach}, is_too_many)) return false;

    std::ranges::fill(distances, infinity);
    for (const OwnedShape* shape : near) {
        if (fan.shorten(pose, shape->solid, range, distances)) continue;
        const bool is_box = shape->solid.shape.kind == Shape::Kind::box;
        fan.for_each_towards(pose, shape->solid, range, [&](std::size_t beam) {
            const Vec3 direction = fan.direction(pose, beam);
            const double distance = is_box ? index_.trace(pose.position, direction, range, Ray::light).distance
                                           : ray_distance(shape->solid, pose.position, direction);
            if (distance <= range) distances[beam] = std::min(distances[beam], distance);
        });
    }
    for (std::size_t beam = 0; beam < fan.size() && std::abs(pose.position.z()) <= reach.z(); ++beam) {
        const double to_ground = ground_distance(pose.position, fan.direction(pose, beam));
        if (to_ground <= range) distances[beam] = std::min(distances[beam], to_ground);
    }
    return true;
}

void StaticGeometry::scan(const BeamFan& fan, const Pose& pose, double range, std::span<double> distances) const {
    if (scan_solids(fan, pose, range, distances)) return;
    thread_local std::vector<Vec3> directions;
    directions.resize(fan.size());
    for (std::size_t beam = 0; beam < fan.size(); ++beam) {
        directions[beam] = fan.direction(pose, beam);
    }
    shine(pose.position, directions, range, distances);
}

const Surface& StaticGeometry::surface(EntityId owner, std::uint32_t part) const {
    static const Surface of_robots;
    if (owner >= surfaces_.size()) return of_robots;
    return surfaces_[owner][part < surfaces_[owner].size() ? part : 0];
}

void StaticGeometry::collect(const Vec3& centre, double radius, Nearby& found) const {
    found.facets.clear();
    found.curved.clear();
    if (has_ground_ && std::abs(centre.z()) <= radius)
        found.facets.push_back({ground_patch(centre, radius), ground_id()});
    index_.collect(centre, radius, found);
}

void StaticGeometry::collect_solids(const Bounds& region, std::vector<OwnedShape>& found) const {
    thread_local std::vector<std::uint32_t> places;
    places.clear();
    solid_tree_.search_in(region, [&](std::uint32_t place) {
        if (region.intersects(solids_[place].solid.bounds())) places.push_back(place);
        return false;
    });
    std::ranges::sort(places);
    found.clear();
    for (const std::uint32_t place : places) {
        found.push_back(solids_[place]);
    }
}

bool StaticGeometry::is_in_solid(const Vec3& point) const {
    if (has_ground_ && point.z() < -edge_tolerance) return true;
    return solid_tree_.search_in(Bounds(point), [&](std::uint32_t place) {
        const auto& [shape, pose] = solids_[place].solid;
        return shape.contains(pose.to_local(point), -edge_tolerance);
    });
}

}  // namespace simrob::host

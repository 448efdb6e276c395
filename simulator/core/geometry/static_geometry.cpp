#include "core/geometry/static_geometry.hpp"

#include <algorithm>
#include <cmath>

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

Nearby fixed_surfaces(const World& world) {
    std::size_t triangles = 0;
    for (const Object& object : world.objects) {
        triangles += object.geom.mesh && !object.moves() ? object.geom.mesh->triangle_count() : 12;
    }
    Nearby all;
    all.facets.reserve(triangles);
    for (EntityId id = 0; id < world.objects.size(); ++id) {
        const Geom& geom = world.objects[id].geom;
        if (world.objects[id].moves()) continue;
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

StaticGeometry::StaticGeometry(const World& world, const std::string& instruction_set)
    : has_ground_(world.ground.has_value()),
      surfaces_(list_surfaces(world)),
      index_(
          fixed_surfaces(world), [this](EntityId owner, std::uint32_t part) { return surface(owner, part).glass; },
          instruction_set) {
    std::vector<Bounds> boxes;
    for (EntityId id = 0; id < world.objects.size(); ++id) {
        const Geom& geom = world.objects[id].geom;
        is_mesh_.push_back(geom.mesh != nullptr);
        if (geom.mesh || world.objects[id].moves()) continue;
        solids_.push_back({{geom.shape, geom.pose}, id});
        boxes.push_back(solids_.back().solid.bounds());
    }
    solid_tree_ = BoundsTree(std::move(boxes));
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

const Surface& StaticGeometry::surface(EntityId owner, std::uint32_t part) const {
    static const Surface of_robots;
    if (owner >= surfaces_.size()) return of_robots;
    return surfaces_[owner][part < surfaces_[owner].size() ? part : 0];
}

void StaticGeometry::collect(const Vec3& centre, double radius, Nearby& found, const Cone* cone,
                             const Vec3& apex) const {
    found.facets.clear();
    found.curved.clear();
    if (has_ground_ && std::abs(centre.z()) <= radius)
        found.facets.push_back({ground_patch(centre, radius), ground_id()});
    index_.collect(centre, radius, found, cone, apex);
}

void StaticGeometry::collect_solids(const Bounds& region, std::vector<OwnedShape>& found) const {
    thread_local std::vector<std::uint32_t> places;
    solid_tree_.find(region, places);
    found.clear();
    for (const std::uint32_t place : places) {
        found.push_back(solids_[place]);
    }
}

bool StaticGeometry::is_in_solid(const Vec3& point) const {
    if (has_ground_ && point.z() < -edge_tolerance) return true;
    thread_local std::vector<OwnedShape> around;
    collect_solids(Bounds(point), around);
    return std::ranges::any_of(around, [&](const OwnedShape& shape) {
        return shape.solid.shape.contains(shape.solid.pose.to_local(point), -edge_tolerance);
    });
}

}  // namespace simrob::host

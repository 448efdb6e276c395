#include "core/model/world.hpp"

#include <algorithm>
#include <cmath>

namespace simrob::host {

std::vector<Material> Geom::painted(std::vector<Material> materials) const {
    if (!colour) return materials;
    const auto is_paint = [](const Material& material) { return material.name == "paint"; };
    const bool has_paint = std::ranges::any_of(materials, is_paint);
    for (Material& material : materials) {
        if (!has_paint || is_paint(material)) material.diffuse = *colour;
    }
    return materials;
}

PlacedShape Geom::envelope() const {
    if (!mesh) return {shape, {}};
    constexpr double least_thickness = 1e-3;  // a flat mesh still needs a volume
    const Vec3 size = mesh->bounds.sizes().cwiseProduct(mesh_scale.cwiseAbs()).cwiseMax(least_thickness);
    return {Shape::box(size), {mesh->bounds.center().cwiseProduct(mesh_scale)}};
}

double CyclicPath::length() const {
    double total = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        total += (points[(i + 1) % points.size()] - points[i]).norm();
    }
    return total;
}

Vec3 CyclicPath::position_at(double time) const {
    double along = std::fmod(time * speed, length());
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec3 leg = points[(i + 1) % points.size()] - points[i];
        if (along < leg.norm()) return points[i] + along * leg.normalized();
        along -= leg.norm();
    }
    return points.front();
}

bool Object::contains(const Vec3& point) const {
    const Vec3 local = geom.pose.to_local(point);
    if (!geom.mesh) return geom.shape.contains(local, 0);
    if (!map) return false;
    const Vec3 cell = local.cwiseQuotient(geom.mesh_scale);
    return Bounds(Vec3::Zero(), Vec3(map->width, map->height, 1)).contains(cell) &&
           map->at(static_cast<int>(cell.x()), static_cast<int>(cell.y())) != OccupancyMap::Cell::free;
}

Bounds World::bounds() const {
    Bounds whole = population.extent;
    for (const Object& object : objects) {
        whole.extend(object.geom.bounds());
    }
    for (const PaintedLine& line : lines) {
        for (const Vec3& point : line.points) {
            whole.extend(point);
        }
    }
    return whole;
}

}  // namespace simrob::host

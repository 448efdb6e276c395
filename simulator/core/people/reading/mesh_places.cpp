#include "core/people/reading/mesh_places.hpp"

#include <algorithm>
#include <map>

namespace simrob::host {
namespace {

/// Andrew's monotone chain.
std::vector<Vec2> convex_outline(std::vector<Vec2> points) {
    std::ranges::sort(points, {}, [](const Vec2& point) { return std::pair(point.x(), point.y()); });
    std::vector<Vec2> hull;
    for (int half = 0; half < 2 && !points.empty(); ++half) {
        const std::size_t start = hull.size();
        for (const Vec2& point : points) {
            while (hull.size() >= start + 2 && cross(hull.back() - hull.end()[-2], point - hull.back()) <= 1e-9) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

}  // namespace

std::vector<Place> places_marked_in(const std::vector<Object>& objects) {
    std::vector<Place> places;
    std::map<std::string, std::size_t> indices;
    for (const Object& object : objects) {
        const Geom& geom = object.geom;
        if (!geom.mesh || object.moves()) continue;
        for (const MeshPart& part : geom.mesh->parts) {
            if (!part.name.starts_with('@') || part.name.size() == 1) continue;
            const std::string name = part.name.substr(1);
            const auto [index, is_new] = indices.try_emplace(name, places.size());
            if (is_new) places.push_back({.name = name, .kind = kind_from_name(name), .level = infinity});
            Place& place = places[index->second];
            for (const Vertex& vertex : part.vertices) {
                const auto& [x, y, z] = vertex.position;
                const Vec3 corner = geom.pose.to_parent(Vec3(x, y, z).cwiseProduct(geom.mesh_scale));
                place.outline.emplace_back(corner.head<2>());
                place.level = std::min(place.level, corner.z());
            }
        }
    }
    for (Place& place : places) {
        place.outline = convex_outline(std::move(place.outline));
    }
    std::erase_if(places, [](const Place& place) { return place.outline.size() < 3; });
    return places;
}

std::string kind_from_name(const std::string& name) {
    const std::size_t last = name.find_last_not_of("0123456789_. ");
    return last == std::string::npos ? name : name.substr(0, last + 1);
}

}  // namespace simrob::host

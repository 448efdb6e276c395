#include "viewer/scenery.hpp"

#include <algorithm>

#include "viewer/appearance.hpp"

namespace simrob::viewer {
namespace {

/// The multiple of `way` at which a ray meets a triangle, or infinity. The method of Moeller and Trumbore.
double crossing(const Vec3& from, const Vec3& way, const std::array<Vec3, 3>& triangle) {
    const Vec3 first_edge = triangle[1] - triangle[0];
    const Vec3 second_edge = triangle[2] - triangle[0];
    const Vec3 normal = first_edge.cross(second_edge);
    const double approach = -way.dot(normal);
    if (approach == 0) return infinity;
    const Vec3 offset = from - triangle[0];
    const Vec3 swept = offset.cross(way);
    const double u = second_edge.dot(swept) / approach;
    const double v = -first_edge.dot(swept) / approach;
    const double along = offset.dot(normal) / approach;
    if (u < 0 || v < 0 || u + v > 1 || along < 0) return infinity;
    return along;
}

}  // namespace

Scenery::Scenery(const World& world) : bounds_(world.bounds()) {
    for (const Object& object : world.objects) {
        if (object.moves()) continue;
        const Figure& figure = object.figure;
        const Mesh& mesh = mesh_of(figure);
        const std::vector<bool> glass = glass_parts(object);
        for (std::size_t i = 0; i < mesh.parts.size(); ++i) {
            const MeshPart& part = mesh.parts[i];
            if (!glass[i] && !lets_light_through(mesh.materials[part.material]))
                add(part, scale_of(figure), figure.pose);
        }
    }
}

void Scenery::add(const MeshPart& part, const Vec3& scale, const Pose& pose) {
    constexpr std::size_t patch_size = 64;
    for (std::size_t i = 0; i < part.triangles.size(); ++i) {
        if (i % patch_size == 0) patches_.emplace_back();
        Patch& patch = patches_.back();
        std::array<Vec3, 3>& corners = patch.triangles.emplace_back();
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const auto [x, y, z] = part.vertices[part.triangles[i][corner]].position;
            corners[corner] = pose.to_parent(Vec3(x, y, z).cwiseProduct(scale));
            patch.bounds.extend(corners[corner]);
        }
    }
}

double Scenery::free_fraction(const Vec3& from, const Vec3& to) const {
    const Bounds reach(from.cwiseMin(to), from.cwiseMax(to));
    double free = 1;
    for (const Patch& patch : patches_) {
        if (!patch.bounds.intersects(reach)) continue;
        for (const auto& triangle : patch.triangles) {
            free = std::min(free, crossing(from, to - from, triangle));
        }
    }
    return free;
}

}  // namespace simrob::viewer

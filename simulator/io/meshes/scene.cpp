#include "io/meshes/scene.hpp"

#include <fmt/format.h>

#include "io/meshes/scanning.hpp"

namespace simrob::host::meshes {
namespace {

void move_into_place(MeshPart& part, const Transform& transform, Bounds& bounds) {
    constexpr double farthest = 1e9;
    const Mat3 normal_transform = transform.linear().inverse().transpose();
    for (Vertex& vertex : part.vertices) {
        Eigen::Map<Eigen::Vector3f> position(vertex.position.data());
        const Vec3 placed = transform * position.cast<double>();
        if (!placed.allFinite() || placed.cwiseAbs().maxCoeff() > farthest) {
            const std::string place = part.name.empty() ? "it" : fmt::format("the object '{}'", excerpt(part.name));
            throw placed.allFinite() ? too_far(place, placed.cwiseAbs().maxCoeff()) : not_finite(place);
        }
        position = placed.cast<float>();
        bounds.extend(placed);

        Eigen::Map<Eigen::Vector3f> normal(vertex.normal.data());
        normal = (normal_transform * normal.cast<double>()).normalized().cast<float>();
        if (!normal.allFinite()) normal.setZero();
        if (!Eigen::Vector2f(vertex.uv.data()).allFinite()) vertex.uv = {0, 0};
    }
    const bool mirrored = transform.linear().determinant() < 0;
    if (!mirrored) return;
    for (auto& triangle : part.triangles) {
        std::swap(triangle[1], triangle[2]);
    }
}

}  // namespace

Transform turn_to_z_up(Axis up) {
    if (up == Axis::x) return Transform(Mat3{{0, -1, 0}, {0, 0, -1}, {1, 0, 0}});
    if (up == Axis::y) return Transform(Mat3{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}});
    return Transform::Identity();
}

Mesh place_instances(Scene scene) {
    std::vector<std::size_t> uses_left(scene.shapes.size());
    for (const Scene::Instance& instance : scene.instances) {
        ++uses_left.at(instance.shape);
    }
    Mesh mesh{.lights = std::move(scene.lights)};
    for (const Scene::Instance& instance : scene.instances) {
        MeshPart& shape = scene.shapes[instance.shape];
        if (shape.triangles.empty()) continue;
        const bool is_last_use = --uses_left[instance.shape] == 0;
        MeshPart& part = mesh.parts.emplace_back(is_last_use ? std::move(shape) : MeshPart(shape));
        part.name = instance.name;
        move_into_place(part, instance.transform, mesh.bounds);
    }
    if (mesh.parts.empty()) throw without_triangles();
    return mesh;
}

}  // namespace simrob::host::meshes

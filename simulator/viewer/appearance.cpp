#include "viewer/appearance.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

namespace simrob::viewer {
namespace {

constexpr std::string_view paint_name = "paint";

Vertex vertex_at(const Vec3& position, const Vec3& normal) {
    const Eigen::Vector3f at = position.cast<float>();
    const Eigen::Vector3f facing = normal.cast<float>();
    return {{at.x(), at.y(), at.z()}, {facing.x(), facing.y(), facing.z()}, {0, 0}};
}

/// A point of the outline that is turned about the z axis, and the outline's normal there. Both are (radius, z).
struct OutlinePoint {
    Vec2 position;
    Vec2 normal;
};

/// The outline runs from the bottom to the top. A sharp edge is two points in one place.
MeshPart turned(const std::vector<OutlinePoint>& outline) {
    constexpr std::uint32_t sides = 32;
    MeshPart part;
    for (std::uint32_t ring = 0; ring < outline.size(); ++ring) {
        const auto& [position, normal] = outline[ring];
        for (std::uint32_t side = 0; side < sides; ++side) {
            const Mat3 turn = rotation_from(2 * pi * side / sides);
            part.vertices.push_back(
                vertex_at(turn * Vec3(position.x(), 0, position.y()), turn * Vec3(normal.x(), 0, normal.y())));
            if (ring == 0 || position == outline[ring - 1].position) continue;
            const std::uint32_t here = ring * sides + side;
            const std::uint32_t next = ring * sides + (side + 1) % sides;
            if (outline[ring - 1].position.x() > 0) part.triangles.push_back({here - sides, next - sides, next});
            if (position.x() > 0) part.triangles.push_back({here - sides, next, here});
        }
    }
    return part;
}

MeshPart unit_cylinder() {
    return turned({{{0, -1}, {0, -1}},
                   {{1, -1}, {0, -1}},
                   {{1, -1}, {1, 0}},
                   {{1, 1}, {1, 0}},
                   {{1, 1}, {0, 1}},
                   {{0, 1}, {0, 1}}});
}

MeshPart unit_sphere() {
    constexpr int bands = 16;
    std::vector<OutlinePoint> outline;
    for (int i = 0; i <= bands; ++i) {
        const Vec2 point(std::sin(pi * i / bands), -std::cos(pi * i / bands));
        outline.push_back({point, point});
    }
    return turned(outline);
}

MeshPart unit_box() {
    MeshPart part;
    for (std::uint32_t face = 0; face < 6; ++face) {
        const Vec3 normal = Vec3::Unit(face % 3) * (face < 3 ? 1 : -1);
        const Vec3 across = Vec3::Unit((face + 1) % 3);
        const Vec3 along = normal.cross(across);
        for (const auto& [u, v] : {std::pair{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
            part.vertices.push_back(vertex_at(normal + u * across + v * along, normal));
        }
        const std::uint32_t first = 4 * face;
        part.triangles.push_back({first, first + 1, first + 2});
        part.triangles.push_back({first, first + 2, first + 3});
    }
    return part;
}

/// Fills the cube from -1 to 1.
Mesh unit_mesh(const MeshPart& part) {
    const Material satin{.name = std::string(paint_name), .specular = {0.12F, 0.12F, 0.12F}, .shininess = 30};
    return {{part}, {satin}, {}, Bounds(-Vec3::Ones(), Vec3::Ones())};
}

}  // namespace

Colour default_colour(const Object& object) {
    if (object.path) return {0.25F, 0.62F, 0.66F};
    if (object.mass > 0) return {0.86F, 0.62F, 0.28F};
    return {0.62F, 0.68F, 0.78F};
}

Bounds bounds_of(const World& world) {
    Bounds bounds;
    for (const Object& object : world.objects) {
        bounds.extend(transformed(object.figure.envelope().bounds(), object.figure.pose));
    }
    return bounds;
}

const Mesh& mesh_of(const Figure& figure) {
    static const Mesh box = unit_mesh(unit_box());
    static const Mesh cylinder = unit_mesh(unit_cylinder());
    static const Mesh sphere = unit_mesh(unit_sphere());
    if (figure.mesh) return *figure.mesh;
    if (figure.shape.kind == Shape::Kind::box) return box;
    return figure.shape.kind == Shape::Kind::cylinder ? cylinder : sphere;
}

Vec3 scale_of(const Figure& figure) {
    return figure.mesh ? figure.mesh_scale : figure.shape.half_size;
}

std::vector<Material> materials_of(const Figure& figure, const Colour& fallback) {
    std::vector<Material> materials = mesh_of(figure).materials;
    if (figure.mesh && !figure.colour) return materials;
    const auto is_paint = [](const Material& material) { return material.name == paint_name; };
    const bool has_paint = std::ranges::any_of(materials, is_paint);
    for (Material& material : materials) {
        if (!has_paint || is_paint(material)) material.diffuse = figure.colour.value_or(fallback);
    }
    return materials;
}

}  // namespace simrob::viewer

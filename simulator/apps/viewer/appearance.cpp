#include "apps/viewer/appearance.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

namespace simrob::host::viewer {
namespace {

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
    const Material satin{.specular = {0.12F, 0.12F, 0.12F}, .shininess = 30};
    return {{part}, {satin}, {}, Bounds(-Vec3::Ones(), Vec3::Ones())};
}

}  // namespace

Colour default_colour(const Object& object) {
    if (object.path) return {0.25F, 0.62F, 0.66F};
    if (object.mass > 0) return {0.86F, 0.62F, 0.28F};
    return {0.62F, 0.68F, 0.78F};
}

const Mesh& mesh_of(const Geom& geom) {
    static const Mesh box = unit_mesh(unit_box());
    static const Mesh cylinder = unit_mesh(unit_cylinder());
    static const Mesh sphere = unit_mesh(unit_sphere());
    if (geom.mesh) return *geom.mesh;
    if (geom.shape.kind == Shape::Kind::box) return box;
    return geom.shape.kind == Shape::Kind::cylinder ? cylinder : sphere;
}

Vec3 scale_of(const Geom& geom) {
    return geom.mesh ? geom.mesh_scale : geom.shape.half_size;
}

std::vector<Material> materials_of(const Geom& geom, const Colour& fallback) {
    std::vector<Material> materials = mesh_of(geom).materials;
    if (!geom.mesh) materials.front().diffuse = fallback;
    return geom.painted(std::move(materials));
}

std::vector<bool> glass_parts(const Object& object) {
    std::vector<bool> glass(mesh_of(object.geom).parts.size(), object.surface.glass);
    for (std::size_t part = 0; part < object.part_surfaces.size(); ++part) {
        glass[part] = object.part_surfaces[part].glass;
    }
    return glass;
}

Material as_glass(Material material) {
    material.opacity = std::min(material.opacity, 0.3F);
    return material;
}

Mesh mesh_of(const PaintedLine& line, std::size_t layer) {
    // Lifted a little, or it would flicker against the floor.
    const Vec3 lift(0, 0, std::min(0.02 * line.width, 3e-3) * (1 + 0.1 * static_cast<double>(layer % 10)));
    MeshPart part;
    const auto add_fan = [&](const std::vector<Vec3>& corners) {
        const auto first = static_cast<std::uint32_t>(part.vertices.size());
        for (std::uint32_t i = 0; i < corners.size(); ++i) {
            part.vertices.push_back(vertex_at(corners[i] + lift, Vec3::UnitZ()));
            if (i >= 2) part.triangles.push_back({first, first + i - 1, first + i});
        }
    };
    for (std::size_t i = 0; i + 1 < line.points.size(); ++i) {
        // A stadium: half a circle round each end.
        constexpr int steps = 6;
        const Vec3 along = line.points[i + 1] - line.points[i];
        const double right = std::atan2(along.y(), along.x()) - pi / 2;
        std::vector<Vec3> outline;
        for (const int end : {1, 0}) {
            for (int step = 0; step <= steps; ++step) {
                const double bearing = right + pi * (1 - end) + pi * step / steps;
                outline.emplace_back(line.points[i + end] + line.width / 2 * rotation_from(bearing).col(0));
            }
        }
        add_fan(outline);
    }
    Mesh mesh;
    mesh.parts = {part};
    mesh.materials = {{.diffuse = line.colour}};
    return mesh;
}

}  // namespace simrob::host::viewer

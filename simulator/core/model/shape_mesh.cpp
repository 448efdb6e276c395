#include "core/model/shape_mesh.hpp"

#include <algorithm>
#include <cmath>

namespace simrob::host {
namespace {

/// A point of the outline that is turned about the z axis, and the outline's normal there. Both are (radius, z).
struct OutlinePoint {
    Vec2 position;
    Vec2 normal;
};

/// The outline runs from the bottom to the top. A sharp edge is two points in one place.
MeshPart turned(const std::vector<OutlinePoint>& outline) {
    constexpr std::uint32_t sides = 32;
    constexpr std::uint32_t columns = sides + 1;  // the first comes twice, for the seam of a texture
    MeshPart part;
    for (std::uint32_t ring = 0; ring < outline.size(); ++ring) {
        const auto& [position, normal] = outline[ring];
        for (std::uint32_t side = 0; side < columns; ++side) {
            const Mat3 turn = rotation_from(2 * pi * (side % sides) / sides);
            part.vertices.push_back(vertex_at(turn * Vec3(position.x(), 0, position.y()),
                                              turn * Vec3(normal.x(), 0, normal.y()),
                                              {1.0 * side / sides, (position.y() + 1) / 2}));
            if (ring == 0 || side == sides || position == outline[ring - 1].position) continue;
            const std::uint32_t here = ring * columns + side;
            const std::uint32_t next = here + 1;
            if (outline[ring - 1].position.x() > 0) part.triangles.push_back({here - columns, next - columns, next});
            if (position.x() > 0) part.triangles.push_back({here - columns, next, here});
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
        const Vec3 across = face % 3 == 2 ? Vec3::UnitX() : Vec3::UnitZ().cross(normal);  // textures stand upright
        const Vec3 along = normal.cross(across);
        for (const auto& [u, v] : {std::pair{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
            part.vertices.push_back(vertex_at(normal + u * across + v * along, normal, Vec2(u + 1, v + 1) / 2));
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

Mesh merged(std::span<const Geom> geoms) {
    const auto as_vector = [](const std::array<float, 3>& triple) { return Vec3(triple[0], triple[1], triple[2]); };
    Mesh whole;
    for (const Geom& geom : geoms) {
        const Vec3 scale = scale_of(geom);
        for (MeshPart part : mesh_of(geom).parts) {
            part.material += whole.materials.size();
            for (Vertex& vertex : part.vertices) {
                const Vec3 position = geom.pose.to_parent(as_vector(vertex.position).cwiseProduct(scale));
                const Vec3 normal = geom.pose.turn_to_parent(as_vector(vertex.normal).cwiseQuotient(scale));
                vertex = vertex_at(position, normal.normalized(), {vertex.uv[0], vertex.uv[1]});
                whole.bounds.extend(as_vector(vertex.position));
            }
            for (auto& triangle : part.triangles) {
                if (scale.prod() < 0) std::swap(triangle[1], triangle[2]);
            }
            whole.parts.push_back(std::move(part));
        }
        std::ranges::move(geom.painted(mesh_of(geom).materials), std::back_inserter(whole.materials));
    }
    return whole;
}

Vertex vertex_at(const Vec3& position, const Vec3& normal, const Vec2& uv) {
    const Eigen::Vector3f at = position.cast<float>();
    const Eigen::Vector3f facing = normal.cast<float>();
    return {{at.x(), at.y(), at.z()},
            {facing.x(), facing.y(), facing.z()},
            {static_cast<float>(uv.x()), static_cast<float>(uv.y())}};
}

}  // namespace simrob::host

#include "apps/viewer/appearance.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

namespace simrob::host::viewer {

Colour default_colour(const Object& object) {
    if (object.path) return {0.25F, 0.62F, 0.66F};
    if (object.mass > 0) return {0.86F, 0.62F, 0.28F};
    return {0.62F, 0.68F, 0.78F};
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

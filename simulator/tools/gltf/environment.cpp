#include "tools/gltf/environment.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/image.hpp"
#include "core/rendering/appearance.hpp"
#include "core/rendering/lighting.hpp"

namespace simrob::host::gltf {
namespace {

/// Blender divides by 683 lm/W, and its pictures are well exposed under a sun of 2.5 W/m^2.
constexpr double sunlight = 2.5 * 683;  // lux

std::string grid_texture() {
    constexpr int side = 128;
    Image image{side, side, std::vector<std::uint8_t>(std::size_t{Image::channels} * side * side, UINT8_MAX)};
    for (std::ptrdiff_t i = 0; i < side; ++i) {
        for (const std::ptrdiff_t pixel : {i, i * side}) {
            std::fill_n(image.pixels.begin() + Image::channels * pixel, 3, 210);
        }
    }
    return encode_png(image);
}

void add_light(Document& document, SceneGraph& scene, const Vec3& position, const Vec3& direction, Json light) {
    const Pose pose{position, Eigen::Quaterniond::FromTwoVectors(Vec3::UnitX(), direction).toRotationMatrix()};
    Node node{.name = light["name"], .pose = pointing_along_x(pose)};
    node.content["extensions"]["KHR_lights_punctual"]["light"] = document.add_light(std::move(light));
    scene.add(std::move(node));
}

/// The colours of lights are linear already.
Colour within_one(Colour colour) {
    std::ranges::for_each(colour, [](float& level) { level = std::clamp(level, 0.0F, 1.0F); });
    return colour;
}

}  // namespace

void append_square(MeshPart& part, const Vec3& middle, double side) {
    const auto first = static_cast<std::uint32_t>(part.vertices.size());
    for (const auto& [x, y] : {std::pair{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
        const Vec3 corner = middle + side / 2 * Vec3(x, y, 0);
        part.vertices.push_back(vertex_at(corner, Vec3::UnitZ(), corner.head<2>()));
    }
    part.triangles.push_back({first, first + 1, first + 2});
    part.triangles.push_back({first, first + 2, first + 3});
}

void add_ground(Models& models, const Ground& ground, const Bounds& scene) {
    constexpr double depth = 5e-4;  // m; any other surface at z = 0 covers it
    const Bounds covered = scene.isEmpty() ? Bounds(Vec3::Zero()) : scene;
    MeshPart part;
    append_square(part, {covered.center().x(), covered.center().y(), -depth}, 200 + 20 * covered.diagonal().norm());
    const Material material{.name = "ground",
                            .diffuse = ground.colour.value_or(default_ground_colour),
                            .embedded_texture = std::make_shared<const std::string>(grid_texture())};
    models.add({.name = "ground"}, Mesh{.parts = {part}, .materials = {material}});
}

void add_lines(Models& models, const std::vector<PaintedLine>& lines) {
    for (std::size_t layer = 0; layer < lines.size(); ++layer) {
        const PaintedLine& line = lines[layer];
        Mesh mesh{.materials = {{.diffuse = line.colour}}};
        // Its pieces overlap, and would be black to a ray tracer if they lay in one plane.
        for (std::size_t i = 0; i + 1 < line.points.size(); ++i) {
            const Vec3 lift(0, 0, 1e-4 * std::min(line.width, 0.15) * static_cast<double>(i % 17));
            const PaintedLine piece{{line.points[i] + lift, line.points[i + 1] + lift}, line.width};
            mesh.parts.push_back(mesh_of(piece, layer).parts.front());
        }
        models.add({.name = fmt::format("line {}", layer)}, std::move(mesh));
    }
}

void add_lights(Document& document, SceneGraph& scene, const World& world) {
    const Lighting lighting(world);
    add_light(document, scene, Vec3::Zero(), lighting.sun_direction,
              {{"name", "sun"},
               {"type", "directional"},
               {"color", within_one(lighting.sun_colour)},
               {"intensity", sunlight}});
    for (std::size_t i = 0; i < lighting.lamps.size(); ++i) {
        const Lamp& lamp = lighting.lamps[i];
        constexpr double share_at_reach = 0.3;  // of the sun's light, as in the window
        Json light{{"name", fmt::format("lamp {}", i)},
                   {"type", lamp.cone > 0 ? "spot" : "point"},
                   {"color", within_one(lamp.colour)},
                   {"intensity", share_at_reach * sunlight * lamp.reach * lamp.reach}};  // cd
        const double edge = std::min(lamp.cone / 2, 89 * degree);
        if (lamp.cone > 0) light["spot"] = {{"innerConeAngle", 0.8 * edge}, {"outerConeAngle", edge}};
        add_light(document, scene, lamp.position, lamp.direction, std::move(light));
    }
}

}  // namespace simrob::host::gltf

// A triangle mesh with its materials and lights: z up, every node transform applied.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/model/colour.hpp"
#include "core/model/math.hpp"

namespace simrob::host {

/// The limit on placed triangles, which counts every instance of an object.
inline constexpr std::size_t most_triangles = 5'000'000;

struct Material {
    std::string name;
    Colour diffuse{0.7F, 0.7F, 0.7F};
    Colour specular{0, 0, 0};
    float shininess = 0;  ///< Phong exponent
    float opacity = 1;
    std::filesystem::path texture;  ///< an existing image file, or empty
    /// The bytes of an image file that is stored inside the mesh file. `texture` is then empty.
    std::shared_ptr<const std::string> embedded_texture;

    using TextureKey = std::pair<std::filesystem::path, std::shared_ptr<const std::string>>;
    TextureKey texture_key() const { return {texture, embedded_texture}; }
};

struct Vertex {
    std::array<float, 3> position;
    std::array<float, 3> normal;  ///< zero where the file gives none; the triangle is then drawn flat
    std::array<float, 2> uv;      ///< v = 0 is the bottom row of the image
};

/// The triangles of one object that share one material.
struct MeshPart {
    std::string name;
    std::size_t material = 0;
    std::vector<Vertex> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
};

struct Light {
    enum class Kind { point, spot, directional };

    std::string name;
    Kind kind = Kind::point;
    Vec3 position = Vec3::Zero();
    Vec3 direction = -Vec3::UnitZ();
    Colour colour{1, 1, 1};
    double cone = 0;  ///< a spot's full angle
};

struct Mesh {
    std::vector<MeshPart> parts;
    std::vector<Material> materials;
    std::vector<Light> lights;
    Bounds bounds;

    std::size_t triangle_count() const {
        std::size_t count = 0;
        for (const MeshPart& part : parts) {
            count += part.triangles.size();
        }
        return count;
    }
};

}  // namespace simrob::host

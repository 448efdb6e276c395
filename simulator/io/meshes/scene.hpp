// What a mesh file holds, before its instances are placed and its textures are found.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/mesh.hpp"

namespace simrob::host::meshes {

using Transform = Eigen::Affine3d;

struct Scene {
    struct MaterialEntry {
        Material material;                 ///< without a texture
        std::string texture_name;          ///< as the file writes it, or empty
        std::optional<std::size_t> image;  ///< in `images`, if the texture is embedded
        bool texture_replaces_colour = false;
        // Of u and v, in an OBJ file. Its reader applies them to the vertices, as assimp does for other formats.
        std::array<float, 2> texture_scale{1, 1};
        std::array<float, 2> texture_offset{0, 0};
    };

    struct Instance {
        std::string name;
        std::size_t shape = 0;
        Transform transform = Transform::Identity();  ///< into metres, z up
    };

    std::vector<MeshPart> shapes;  ///< each in a frame of its own; `material` indexes `materials`
    std::vector<Instance> instances;
    std::vector<MaterialEntry> materials;
    std::vector<std::string> images;  ///< the bytes of image files
    std::vector<Light> lights;        ///< already placed
};

enum class Axis { x, y, z };

/// The turn that makes z of a file's up axis. As in COLLADA, a file with x up has -y to the right.
Transform turn_to_z_up(Axis up);

/// Everything but the materials. Refuses vertices that are not finite.
Mesh place_instances(Scene scene);

}  // namespace simrob::host::meshes

// A quick pass over a file before assimp sees it, one for each format. It refuses what is truncated or too large, and
// mends what assimp would misread.
#pragma once

#include <map>
#include <string>

#include "io/meshes/companions.hpp"
#include "io/meshes/limits.hpp"

namespace simrob::host::meshes {

enum class Format { three_ds, collada, gltf, glb, fbx, ply };

/// All that assimp needs, so that it reads nothing from the disk.
struct Survey {
    Format format{};
    std::string content;
    std::map<std::string, std::string> side_files;  ///< contents, by the names that `content` uses
    /// What the user calls an object, by assimp's name for its node, or for its mesh in 3DS.
    std::map<std::string, std::string> object_names;
    SceneSize size;  ///< a lower bound
};

Survey survey_3ds(std::string_view bytes);
Survey survey_collada(std::string bytes);
Survey survey_gltf(std::string bytes, Companions& companions);  ///< or GLB
Survey survey_fbx(std::string bytes);
Survey survey_ply(std::string bytes);

}  // namespace simrob::host::meshes

// Mesh files: 3DS, OBJ, STL, PLY, COLLADA, glTF, GLB and FBX.
//
// OBJ and STL have readers of their own. For the others, a survey refuses what is truncated or too large
// (mesh_survey.hpp), and assimp parses the rest in a child process (mesh_child.hpp). Either way gives a scene, which is
// then textured (mesh_textures.hpp) and placed (mesh_scene.hpp).
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/mesh.hpp"
#include "io/files/file_source.hpp"

namespace simrob::host {

enum class UpAxis { y, z };

bool is_mesh_file(const std::filesystem::path& path);

/// Loads a mesh, z up, and in metres if the format has a unit. `up` is the file's own up axis, in place of the one that
/// it states or that its format implies; the unit still holds.
/// What can be done without, such as a missing texture, is added to `warnings`.
Mesh load_mesh(FileSource& files, const std::filesystem::path& path, std::optional<UpAxis> up, const Location& asked_at,
               std::vector<std::string>& warnings);

}  // namespace simrob::host

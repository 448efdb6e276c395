// Mesh files: 3DS, OBJ, STL, PLY, COLLADA, glTF, GLB and FBX.
//
// OBJ and STL have readers of their own. The others are prepared (preparation.hpp), and parsed by a MeshImporter.
// Either way gives a scene, which is then textured (textures.hpp) and placed (scene.hpp).
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/mesh.hpp"
#include "io/files/file_source.hpp"
#include "io/meshes/importer.hpp"

namespace simrob::host {

bool is_mesh_file(const std::filesystem::path& path);

/// Loads a mesh, z up, and in metres if the format has a unit. `up` is the file's own up axis, in place of the one that
/// it states or that its format implies; the unit still holds.
/// What can be done without, such as a missing texture, is added to `warnings`.
Mesh load_mesh(FileSource& files, MeshImporter& importer, const std::filesystem::path& path, std::optional<UpAxis> up,
               const Location& asked_at, std::vector<std::string>& warnings);

}  // namespace simrob::host

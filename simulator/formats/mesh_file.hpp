// Mesh files, through assimp.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/file_source.hpp"
#include "model/mesh.hpp"

namespace simrob {

enum class UpAxis { y, z };

bool is_mesh_file(const std::filesystem::path& path);

/// Loads a mesh and turns it z up. `up` is the file's own up axis, if the format's usual one is wrong.
/// What can be done without, such as a missing texture, is added to `warnings`.
Mesh load_mesh(FileSource& files, const std::filesystem::path& path, std::optional<UpAxis> up, const Location& asked_at,
               std::vector<std::string>& warnings);

}  // namespace simrob

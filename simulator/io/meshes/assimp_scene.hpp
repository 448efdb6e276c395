// Parses a surveyed file with assimp.
#pragma once

#include "io/meshes/mesh_file.hpp"
#include "io/meshes/scene.hpp"
#include "io/meshes/survey.hpp"

namespace simrob::host::meshes {

/// Throws a Refusal. On a damaged file it may also crash or never return, so call it through `parse_in_child`.
Scene parse_with_assimp(const Survey& survey, std::optional<UpAxis> up);

}  // namespace simrob::host::meshes

// Parses a surveyed file with assimp.
#pragma once

#include "formats/mesh_file.hpp"
#include "formats/meshes/scene.hpp"
#include "formats/meshes/survey.hpp"

namespace simrob::meshes {

/// Throws a Refusal. On a damaged file it may also crash or never return, so call it through `parse_in_child`.
Scene parse_with_assimp(const Survey& survey, std::optional<UpAxis> up);

}  // namespace simrob::meshes

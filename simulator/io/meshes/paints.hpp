// Turns assimp's materials into ours.
#pragma once

#include "io/meshes/scene.hpp"
#include "io/meshes/survey.hpp"

struct aiScene;

namespace simrob::host::meshes {

/// Fills the scene's `paints`, one for each of assimp's materials, and its `images`.
void convert_paints(const aiScene& source, Format format, Scene& scene);

}  // namespace simrob::host::meshes

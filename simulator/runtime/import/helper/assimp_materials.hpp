// Turns assimp's materials into ours.
#pragma once

#include "io/meshes/importer.hpp"

struct aiScene;

namespace simrob::host::meshes {

/// Fills the scene's `materials`, one for each of assimp's materials, and its `images`.
void convert_materials(const aiScene& source, Format format, Scene& scene);

}  // namespace simrob::host::meshes

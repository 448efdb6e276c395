// Gives a scene's materials their textures.
#pragma once

#include "io/meshes/companions.hpp"
#include "io/meshes/scene.hpp"

namespace simrob::host::meshes {

/// One material for each paint. Takes the scene's images. However many textures are missing, adds one warning.
std::vector<Material> textured_materials(Scene& scene, Companions& companions, std::vector<std::string>& warnings);

}  // namespace simrob::host::meshes

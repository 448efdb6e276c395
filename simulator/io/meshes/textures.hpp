// Gives a scene's materials their textures.
#pragma once

#include "io/meshes/scene.hpp"
#include "io/meshes/side_files.hpp"

namespace simrob::host::meshes {

/// One material for each entry. Takes the scene's images. However many textures are missing, adds one warning.
std::vector<Material> textured_materials(Scene& scene, SideFiles& side_files, std::vector<std::string>& warnings);

}  // namespace simrob::host::meshes

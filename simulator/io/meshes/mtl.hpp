// The material libraries of OBJ files. assimp ignores a texture's scale and offset.
#pragma once

#include <map>
#include <set>
#include <string>

#include "io/meshes/scene.hpp"
#include "io/meshes/side_files.hpp"

namespace simrob::host::meshes {

using MaterialsByName = std::map<std::string, Scene::MaterialEntry>;

/// Reads the libraries that these `mtllib` lines name. `fallback` stands in for one that is missing, as after a model
/// is renamed; without that too, there is a warning.
MaterialsByName read_material_libraries(const std::set<std::string_view>& lines, std::string_view fallback,
                                        SideFiles& side_files, std::vector<std::string>& warnings);

}  // namespace simrob::host::meshes

// The material libraries of OBJ files.
#pragma once

#include <map>
#include <set>
#include <string>

#include "io/meshes/companions.hpp"
#include "io/meshes/scene.hpp"

namespace simrob::host::meshes {

using PaintsByName = std::map<std::string, Scene::Paint>;

/// Reads the libraries that these `mtllib` lines name. `fallback` stands in for one that is missing, as after a model
/// is renamed; without that too, there is a warning.
PaintsByName read_material_libraries(const std::set<std::string_view>& lines, std::string_view fallback,
                                     Companions& companions, std::vector<std::string>& warnings);

}  // namespace simrob::host::meshes

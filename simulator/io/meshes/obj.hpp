// OBJ files. assimp skips lines that it does not expect, such as indented ones or "v .5 0 0", so that faces join the
// wrong vertices; and it needs most of the time and memory that a million triangles are allowed.
#pragma once

#include <string>

#include "io/meshes/companions.hpp"
#include "io/meshes/scene.hpp"

namespace simrob::host::meshes {

/// One instance for each object and material, as written. A file without objects (`o`) has its groups (`g`) instead.
/// `own_assets` is the name of the material library that goes with the file's own name.
Scene read_obj(std::string bytes, std::string_view own_assets, Companions& companions,
               std::vector<std::string>& warnings);

}  // namespace simrob::host::meshes

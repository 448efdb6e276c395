// OBJ files. assimp skips an indented vertex or "v .5 0 0", so that faces join the wrong ones, and loads a cut file.
#pragma once

#include <string>

#include "io/meshes/scene.hpp"
#include "io/meshes/side_files.hpp"

namespace simrob::host::meshes {

/// One instance for each object and material, as written. A file without objects (`o`) has its groups (`g`) instead.
/// `own_library` is the name of the material library that goes with the file's own name.
Scene read_obj(std::string bytes, std::string_view own_library, SideFiles& side_files,
               std::vector<std::string>& warnings);

}  // namespace simrob::host::meshes

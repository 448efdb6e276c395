// STL files, binary and text. Telling whether one is whole takes reading it, so assimp is not needed.
#pragma once

#include <string>

#include "io/meshes/scene.hpp"

namespace simrob::host::meshes {

/// One instance for each solid, as written. The file's normals are ignored, since many tools write wrong ones.
Scene read_stl(std::string bytes);

}  // namespace simrob::host::meshes

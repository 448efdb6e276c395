// STL files. assimp loads a cut text file in silence, and finds no triangles in some padded binary ones.
#pragma once

#include <string>

#include "io/meshes/scene.hpp"

namespace simrob::host::meshes {

/// One instance for each solid, as written. The file's normals are ignored, since many tools write wrong ones.
Scene read_stl(std::string bytes);

}  // namespace simrob::host::meshes

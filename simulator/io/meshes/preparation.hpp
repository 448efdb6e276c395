// Mends or refuses what assimp would misread. tests/io/mesh_assimp_test.cpp shows each case.
#pragma once

#include "io/meshes/importer.hpp"

namespace simrob::host::meshes {

ImportRequest prepare_3ds(std::string_view bytes);
ImportRequest prepare_collada(std::string_view text);
ImportRequest prepare_gltf(std::string content);  ///< or GLB
ImportRequest prepare_ply(std::string content);

}  // namespace simrob::host::meshes

// Parses a mesh file with assimp.
#pragma once

#include "io/meshes/importer.hpp"
#include "runtime/import/helper/assimp_files.hpp"

namespace simrob::host::meshes {

/// Throws a Refusal. On a damaged file it may also crash or never return.
Scene parse_with_assimp(const ImportRequest& request, const SideFileReader& read_side_file);

}  // namespace simrob::host::meshes

// Parses meshes in the program simrob-import.
#pragma once

#include <filesystem>
#include <memory>

#include "io/meshes/importer.hpp"

namespace simrob::host {

/// It starts the program for the first mesh that needs it, and keeps it for the rest. Threads that share it take turns.
/// `prefix` is the folder that holds lib/simrob.
std::shared_ptr<MeshImporter> make_mesh_importer(const std::filesystem::path& prefix);

}  // namespace simrob::host

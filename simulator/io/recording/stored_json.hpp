// The parts of a recording that are JSON. Meshes are stored apart, and the JSON gives their numbers.
#pragma once

#include <functional>
#include <string_view>

#include "core/model/snapshot.hpp"
#include "io/recording/recording.hpp"

namespace simrob::host::stored {

using MeshNumbering = std::function<std::size_t(const std::shared_ptr<const Mesh>&)>;
using Meshes = std::vector<std::shared_ptr<const Mesh>>;

/// For RunDescription, RunSummary, Mesh (without its vertices, triangles and textures), Report, and lists of
/// Object and Actuation.
template <typename Type>
std::string to_json(const Type& value, const MeshNumbering& number_mesh = {});

/// Throws DatabaseError.
template <typename Type>
Type from_json(std::string_view text, const Meshes& meshes = {});

const char* name_of(Command::Form form);
const char* name_of(Progress progress);
/// Throws DatabaseError.
template <typename Enumeration>
Enumeration from_name(std::string_view name);

}  // namespace simrob::host::stored

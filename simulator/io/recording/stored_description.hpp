// Reads a recording's description, and checks all that its users will index by.
#pragma once

#include "io/recording/database.hpp"
#include "io/recording/stored_json.hpp"

namespace simrob::host::stored {

// These throw DatabaseError.
void check_mesh(const Mesh& mesh);
void check_description(const RunDescription& run);
Meshes read_meshes(const Database& database);
RunDescription read_description(const Database& database, const Meshes& meshes);
std::vector<Object> read_objects(std::string_view json, const Meshes& meshes);

/// Throws DatabaseError unless something that every whole recording has holds.
void require(bool holds, const char* what);

}  // namespace simrob::host::stored

// Reads a recording's description, and checks all that its users will index by.
#pragma once

#include "record/database.hpp"
#include "record/recording.hpp"

namespace simrob::stored {

/// Throws DatabaseError.
RunDescription read_description(const Database& database);

/// Throws DatabaseError unless something that every whole recording has holds.
void require(bool holds, const char* what);

}  // namespace simrob::stored

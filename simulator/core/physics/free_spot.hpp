// Finds room for the robots that start `at: free`.
#pragma once

#include "core/physics/world_state.hpp"

namespace simrob::host {

/// Moves each to a level floor with room all round, and among walls if the world has any.
/// Throws an InputError if there is none. The same world always gives the same spots.
void move_to_free_spots(WorldState& world_state);

}  // namespace simrob::host

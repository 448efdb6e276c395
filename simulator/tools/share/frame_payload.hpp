// A snapshot as a guest gets it: without cameras' images, controllers' grids and people's minds.
#pragma once

#include "core/model/snapshot.hpp"
#include "io/recording/recording.hpp"

namespace simrob::host::share {

/// The first part of a frame, which is the same for every guest: the time, the objects that move and the robots.
std::string encode_bodies(const Snapshot& now, const World& world);
/// The second part: what has changed since the last frame that this guest was sent. `before` is empty for the first.
std::string encode_population(const PopulationState& before, const PopulationState& now);

/// Brings `snapshot`, which is empty at first, up to date. Throws DatabaseError if the frame does not fit `run`.
void decode_frame(std::string_view payload, const RunDescription& run, Snapshot& snapshot);

}  // namespace simrob::host::share

// How much of the world a script is about.
#pragma once

#include "core/people/script.hpp"

namespace simrob::host {

/// Around every place, and every point that anyone starts at or may be sent to.
Bounds scripted_extent(const Script& script, std::span<const Place> places);

}  // namespace simrob::host

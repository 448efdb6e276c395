// The `seats` of a place.
#pragma once

#include "core/people/script.hpp"

namespace simrob::host {

/// Throws InputError for a seat that is not in `place`.
std::vector<Seat> read_seats(const Value& items, const Place& place);

}  // namespace simrob::host

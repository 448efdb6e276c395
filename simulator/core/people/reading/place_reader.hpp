// A scenario's `places`, together with those that its meshes mark.
#pragma once

#include "core/people/reading/directory.hpp"

namespace simrob::host {

/// Their names, kinds, outlines and nesting.
std::vector<Place> outline_places(const Value& items, const World& world);

/// Fills in the rest of them, once all names are known.
std::vector<PlaceScript> describe_places(const Value& items, const Directory& names, std::vector<Place>& places);

/// A mapping from criteria to numbers.
Criteria read_criteria(const Value& value);

}  // namespace simrob::host

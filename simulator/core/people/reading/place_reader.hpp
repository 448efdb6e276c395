// A scenario's `places`, together with those that its meshes mark.
#pragma once

#include "core/people/reading/directory.hpp"

namespace simrob::host {

/// Their names, kinds, outlines and nesting.
std::vector<Place> outline_places(const Value& items, const World& world);

/// As Directory::wider_kinds.
std::map<std::string, std::set<std::string>> read_wider_kinds(const Value& items);

/// Fills in the rest of them, once all names are known.
std::vector<PlaceScript> describe_places(const Value& items, const Directory& names, std::vector<Place>& places);

/// Some profiles, or `people` for all.
Users read_users(const Value& value, const Directory& names);

/// A mapping from criteria to numbers.
Criteria read_criteria(const Value& value);

}  // namespace simrob::host

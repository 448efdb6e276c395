// A scenario's `evacuation` and `signposts`.
#pragma once

#include "core/people/reading/directory.hpp"

namespace simrob::host {

/// Tells `names` its exits and hazards, which other parts refer to.
void outline_evacuation(const Value& value, Directory& names);
/// Call after all events have been read.
EvacuationScript read_evacuation(const Value& value, const Directory& names);

/// It adds the sign's plate to `objects`.
Signpost read_signpost(const Value& item, const Directory& names, std::vector<Object>& objects);

}  // namespace simrob::host

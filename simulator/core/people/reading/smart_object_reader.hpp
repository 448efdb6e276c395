// A scenario's `smart_objects`.
#pragma once

#include "core/people/reading/directory.hpp"

namespace simrob::host {

/// What onlookers know of one.
SmartObject outline_smart_object(const Value& item);

/// The rest of the smart object at `index`, once all names are known. Marks the objects that it moves.
SmartObjectScript describe_smart_object(const Value& item, std::size_t index, const Directory& names,
                                        std::vector<Object>& objects);

}  // namespace simrob::host

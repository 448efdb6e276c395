// The `when` of events, smart objects and the camera.
#pragma once

#include "core/people/reading/directory.hpp"

namespace simrob::host {

Condition read_condition(const Value& value, const Directory& names);
/// One, or a list of them. None for a null value.
Conditions read_conditions(const Value& value, const Directory& names);

}  // namespace simrob::host

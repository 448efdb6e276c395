// A scenario's `lifts`.
#pragma once

#include "core/people/reading/directory.hpp"

namespace simrob::host {

/// It adds the lift's shaft, cabin and doors to the world's objects, and the lift to its smart objects.
LiftScript read_lift(const Value& item, const Directory& names, World& world);

}  // namespace simrob::host

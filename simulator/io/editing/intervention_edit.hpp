// What was done to a running world's people, as a change of its scenario.
#pragma once

#include "core/people/intervention.hpp"
#include "io/editing/edit.hpp"

namespace simrob::host {

/// A place is as it was set from the start. All else happens again at the `time` when it was done.
Edit as_edit(const Intervention& intervention, const Population& population, double time);

}  // namespace simrob::host

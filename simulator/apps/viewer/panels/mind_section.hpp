// The parts of the People tab about the chosen person's mind, and about an evacuation.
#pragma once

#include "core/model/population.hpp"

namespace simrob::host::viewer {

/// What they feel, see and remember at `time`.
void lay_out_mind(const Awareness& mind, double time);
void lay_out_evacuation(const Population& population, const EvacuationState& evacuation, double time);

}  // namespace simrob::host::viewer

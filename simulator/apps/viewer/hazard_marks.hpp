// A hazard, drawn as fire.
#pragma once

#include "apps/viewer/sketch.hpp"
#include "core/model/population.hpp"

namespace simrob::host::viewer {

/// Its cells glow on the floor, with a flame on each. The flames flicker with the run's `time`.
void sketch_hazard(Sketch& sketch, const PopulationState& now, double time);

}  // namespace simrob::host::viewer

// People, the lights of smart objects, and places.
#pragma once

#include "model/population.hpp"
#include "viewer/sketch.hpp"

namespace simrob::viewer {

/// The few hundred nearest as walking figures, if they are large enough to make out, and the rest as markers.
void sketch_people(Sketch& sketch, const Population& population, const PopulationState& now);
void sketch_lights(Sketch& sketch, const Population& population, const PopulationState& now);
void sketch_place(Sketch& sketch, const Place& place, const Ink& ink, double width);

}  // namespace simrob::viewer

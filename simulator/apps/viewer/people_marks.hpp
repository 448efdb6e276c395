// People, the lights of smart objects, and places.
#pragma once

#include "apps/viewer/sketch.hpp"
#include "core/model/population.hpp"
#include "core/model/snapshot.hpp"
#include "core/model/world.hpp"

namespace simrob::host::viewer {

/// Of the dot over the head of someone who feels it. Kindred emotions share one.
Colour colour_of(Emotion emotion);

/// The few hundred nearest as walking figures, if they are large enough to make out, and the rest as markers.
void sketch_people(Sketch& sketch, const Population& population, const PopulationState& now);
/// Those of smart objects and of traffic lights.
void sketch_lights(Sketch& sketch, const World& world, const Snapshot& now);
void sketch_place(Sketch& sketch, const Place& place, const Ink& ink, double width);

}  // namespace simrob::host::viewer

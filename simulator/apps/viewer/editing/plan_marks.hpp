// Marks for the polylines of a plan.
#pragma once

#include "apps/viewer/sketch.hpp"
#include "io/editing/plan.hpp"

namespace simrob::host::viewer {

/// Its straight parts, each as its two ends.
std::vector<std::pair<Vec3, Vec3>> parts_of(const Polyline& polyline);

void sketch_polyline(Sketch& sketch, const Polyline& polyline, const Ink& ink, double width);
/// What has no looks of its own: the outlines of places, and people's routes.
void sketch_places_and_routes(Sketch& sketch, const Plan& plan);

}  // namespace simrob::host::viewer

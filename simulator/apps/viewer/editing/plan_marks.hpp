// Marks for the polylines of a plan.
#pragma once

#include "apps/viewer/sketch.hpp"
#include "io/editing/plan.hpp"

namespace simrob::host::viewer {

inline constexpr Colour goal_colour{0.1F, 0.7F, 0.3F};

/// Its straight parts, each as its two ends.
std::vector<std::pair<Vec3, Vec3>> parts_of(const Polyline& polyline);

void sketch_polyline(Sketch& sketch, const Polyline& polyline, const Ink& ink, double width);
/// A disc around each point, as wide as the robot must come near, and a line from each to the next.
void sketch_goal(Sketch& sketch, const Polyline& goal);
/// What has no looks of its own: the outlines of places, and people's routes.
void sketch_places_and_routes(Sketch& sketch, const Plan& plan);

}  // namespace simrob::host::viewer

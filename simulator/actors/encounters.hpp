// Robots against people: how near they come, and when they touch.
#pragma once

#include "actors/crowd.hpp"

namespace simrob {

/// Counts each touch as the robot's contact, keeps the person from walking into it, and keeps
/// Vehicle::closest_approach.
void watch_encounters(Arena& arena, Crowd& crowd, double time);

}  // namespace simrob

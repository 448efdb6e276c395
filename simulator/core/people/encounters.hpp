// Robots against people: how near they come, and when they touch.
#pragma once

#include "core/people/crowd.hpp"

namespace simrob::host {

/// Counts each touch as the robot's contact, keeps the person from walking into it, and keeps
/// Vehicle::closest_approach.
void watch_encounters(WorldState& world_state, Crowd& crowd, double time);

}  // namespace simrob::host

// Where vehicles cannot pass each other: lanes that cross or merge, and bends in which a long vehicle swings out.
#pragma once

#include "core/people/transport/transport_script.hpp"

namespace simrob::host {

/// Adds the marks of conflicts and the siblings to `roads.lanes`. Of `vehicles`, only sizes and routes count.
void mark_conflicts(RoadScript& roads, std::span<const VehicleScript> vehicles);

}  // namespace simrob::host

// A scenario's `traffic`.
#pragma once

#include "core/people/reading/directory.hpp"
#include "core/people/reading/vehicle_bodies.hpp"

namespace simrob::host {

/// It adds the cars and buses to the world's objects. `scenario` has its robots, places and smart objects.
RoadScript read_traffic(const Value& value, const Directory& names, const MeshLoader& load_mesh, Scenario& scenario);

}  // namespace simrob::host

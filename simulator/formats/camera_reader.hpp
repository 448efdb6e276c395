// A scenario's `camera`: the events that the intelligent camera shows.
#pragma once

#include "model/scenario.hpp"

namespace simrob {

/// Every name must be that of one of the scenario's robots or objects.
std::vector<CameraEvent> read_camera_events(const Value& events, const Scenario& scenario);

}  // namespace simrob

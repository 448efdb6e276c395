// The events that the intelligent camera shows.
#pragma once

#include "formats/people/directory.hpp"

namespace simrob {

/// From a scenario's `camera`.
std::vector<CameraEvent> read_camera_events(const Value& events, const Directory& names);

}  // namespace simrob

// The events that the intelligent camera shows.
#pragma once

#include "core/people/reading/directory.hpp"

namespace simrob::host {

/// From a scenario's `camera`.
std::vector<CameraEvent> read_camera_events(const Value& events, const Directory& names);

}  // namespace simrob::host

// The goal or the route of a task, on the floor.
#pragma once

#include "apps/viewer/sketch.hpp"
#include "core/model/task_description.hpp"

namespace simrob::host::viewer {

/// Circles, joined in order.
void sketch_targets(Sketch& sketch, const std::vector<Target>& targets);

}  // namespace simrob::host::viewer

// How a run came out.
#pragma once

#include <string>
#include <vector>

#include <simrob/simulation.hpp>

#include "runtime/control/control_loop.hpp"

namespace simrob::host {

using simrob::name_of;

/// For a robot without a task.
RobotResult result_of(const std::string& name, const ControlLoop::ControllerSlot& slot);

Result result_of(const Episode& episode, const ControlLoop& loop);

}  // namespace simrob::host

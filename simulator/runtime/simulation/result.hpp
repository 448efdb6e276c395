// How a run came out.
#pragma once

#include <string>
#include <vector>

#include "runtime/control/control_loop.hpp"

namespace simrob::host {

/// From best to worst, among those that can meet in one episode.
enum class Outcome { done, timeout, gave_up, success, failure, link_error, controller_error };

std::string_view name_of(Outcome outcome);

struct RobotResult {
    std::string name;
    Outcome outcome = Outcome::done;
    std::string reason;  ///< the task's verdict in words, or the error
    std::vector<NamedValue> metrics;
    bool is_setup_error = false;  ///< as ControllerSetupError
};

struct Result {
    Outcome outcome = Outcome::done;
    std::vector<RobotResult> robots;
};

/// For a robot without a task.
RobotResult result_of(const std::string& name, const ControlLoop::ControllerSlot& slot);

}  // namespace simrob::host

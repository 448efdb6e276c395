// What a robot can be told to do. These throw ControllerError for anything else.
#pragma once

#include "runtime/control/plugin/controller.hpp"
#include "runtime/control/plugin/setup.hpp"

namespace simrob::host {

/// Wheel speeds for the two sides become one for each wheel.
void check_command(Command& command, const DriveSpec& drive);

/// `earlier` have been sent in the same step.
void check_actuation(const Actuation& actuation, std::size_t earlier, const std::vector<ActuatorSpec>& actuators);

void check_grid_size(std::size_t columns, std::size_t rows);
/// Rounds its particles to a millimetre, which keeps recordings small.
void check_report(Report& report);
/// All of the above.
void check_decision(Decision& decision, const DriveSpec& drive, const std::vector<ActuatorSpec>& actuators);

}  // namespace simrob::host

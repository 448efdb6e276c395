// The result of a run, for people and for programs.
#pragma once

#include <string>

#include "cli/console.hpp"
#include "control/simulation.hpp"

namespace simrob {

std::string report_as_text(const Simulation& simulation, double wall_time);
std::string report_as_json(const Simulation& simulation, double wall_time);

ExitStatus exit_status_for(Outcome outcome);

}  // namespace simrob

// Parses the command line, runs the command, and turns failures into messages and exit statuses.
#pragma once

#include "apps/cli/console.hpp"

namespace simrob::host {

ExitStatus run_command_line(int argc, const char* const* argv);

}  // namespace simrob::host

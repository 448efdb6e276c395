// Parses the command line, runs the command, and turns failures into messages and exit statuses.
#pragma once

#include "cli/console.hpp"

namespace simrob {

ExitStatus run_command_line(int argc, const char* const* argv);

}  // namespace simrob

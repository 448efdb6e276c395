// simrob inspect
#pragma once

#include "cli/console.hpp"
#include "cli/workspace.hpp"

namespace simrob {

ExitStatus inspect_file(const ScenarioOptions& options, const Console& console);

}  // namespace simrob

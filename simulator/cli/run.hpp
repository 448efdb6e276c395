// simrob run
#pragma once

#include "cli/console.hpp"
#include "cli/workspace.hpp"

namespace simrob {

struct RunOptions {
    ScenarioOptions scenario;
    bool headless = false;
    std::string trace;
    std::string screenshot;
};

ExitStatus run_scenario(const RunOptions& options, const Console& console);

}  // namespace simrob

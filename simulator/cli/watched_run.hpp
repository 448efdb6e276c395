// `run --watch`: starts the episode again whenever a file that it was made from changes.
#pragma once

#include "cli/live_run.hpp"

namespace simrob {

/// Until the window is closed, or Ctrl-C. Returns the status of the last episode that could be loaded.
ExitStatus run_and_watch(const RunOptions& options, const Console& console);

}  // namespace simrob

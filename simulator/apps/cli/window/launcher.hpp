// Goes from one window to the next: the start screen, a run or a recording.
#pragma once

#include "apps/cli/console.hpp"
#include "apps/viewer/workbench.hpp"

namespace simrob::host {

/// Until the user quits. Gives `status` if they have done so already.
ExitStatus go_on(const Departure& departure, ExitStatus status, const Console& console);

/// The same, beginning with a file as the start screen opens it.
ExitStatus go_on_from_file(const std::filesystem::path& file, const Console& console);

}  // namespace simrob::host

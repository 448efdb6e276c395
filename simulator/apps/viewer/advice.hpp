// What the user can do about a run that goes wrong.
#pragma once

#include "apps/viewer/view_model.hpp"

namespace simrob::host::viewer {

/// For the chosen robot, whose run has just ended.
std::string advice_after(const Ending& ending, const ViewModel& view_model);
/// For the chosen robot while it runs, or "".
std::string advice_during_run(const ViewModel& view_model);

}  // namespace simrob::host::viewer

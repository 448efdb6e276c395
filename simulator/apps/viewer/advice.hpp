// What the user can do about the end of a run.
#pragma once

#include "apps/viewer/view_model.hpp"

namespace simrob::host::viewer {

/// For the chosen robot, whose run has just ended.
std::string advice_after(const Ending& ending, const ViewModel& view_model);

}  // namespace simrob::host::viewer

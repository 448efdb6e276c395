// What is bundled, as the window offers it.
#pragma once

#include <string_view>

#include "apps/viewer/start_menu.hpp"

namespace simrob::host {

/// `noun` is "scenario", "assignment" or "robot". Those to begin with come first.
std::vector<StartItem> start_items(std::string_view noun);

}  // namespace simrob::host

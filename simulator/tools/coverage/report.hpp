// Coverage as text for a terminal, and as JSON.
#pragma once

#include <span>

#include "tools/coverage/layout.hpp"

namespace simrob::host::coverage {

/// Of one layout, or of two that are compared.
std::string as_report(std::span<const Layout> layouts);
std::string as_json(std::span<const Layout> layouts);

/// What would otherwise puzzle: that there is no range sensor, or that the floor or the robot itself blinds one.
std::vector<std::string> warnings_about(const Layout& layout);

}  // namespace simrob::host::coverage

// Coverage as one SVG page: maps, tables and side views.
#pragma once

#include <span>

#include "tools/coverage/layout.hpp"

namespace simrob::host::coverage {

/// Of one layout, or of two side by side.
std::string as_svg(std::span<const Layout> layouts);

}  // namespace simrob::host::coverage

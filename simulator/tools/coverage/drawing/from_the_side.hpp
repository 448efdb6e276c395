// Each sensor's beam in the upright plane that it points along, and where on that line it sees the target.
#pragma once

#include "tools/coverage/drawing/panel.hpp"
#include "tools/coverage/layout.hpp"

namespace simrob::host::coverage {

/// One for each sensor, or for several that would look the same. All have the scales that suit all of `layouts`.
std::vector<Panel> draw_from_the_side(std::span<const Layout> layouts, std::size_t which);

/// Their heading and legend, across the page.
Panel draw_side_legend(std::span<const Layout> layouts);

}  // namespace simrob::host::coverage

// An episode seen from above, as an SVG element for a page.
#pragma once

#include <simrob/simulation.hpp>

#include "core/episode/episode.hpp"

namespace simrob::host {

/// Runs it to its end, and draws the first robot's path through the world, in the CSS `color` around it.
std::string trajectory_picture(Simulation& simulation);

}  // namespace simrob::host

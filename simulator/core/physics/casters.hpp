// Where the casters go, which robot files do not describe.
#pragma once

#include <vector>

#include "core/model/scenario.hpp"
#include "core/physics/drive.hpp"

namespace simrob::host {

/// A caster on the centre line stays there, unless the body has an opening above it, as a fork or a scoop has. Then one
/// goes under each side of the opening, so that nothing unseen pushes what the robot gathers.
std::vector<Wheel> place_under(const std::vector<BodyPart>& body, const std::vector<Wheel>& casters);

}  // namespace simrob::host

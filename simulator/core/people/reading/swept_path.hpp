// The ground that vehicles cover along their lanes. In a bend, a body cuts the inside and its ends swing outwards.
#pragma once

#include "core/people/transport/transport_script.hpp"

namespace simrob::host {

/// Across a lane at one of its points.
struct SweptSection {
    Vec2 middle = Vec2::Zero();
    double half_width = 0;  ///< m; 0 if no vehicle drives here
};
using SweptPath = std::vector<SweptSection>;  ///< as Lane::points

/// For each lane, that of the longest and widest of the `vehicles` that may drive on it.
std::vector<SweptPath> swept_paths(const RoadScript& roads, std::span<const VehicleScript> vehicles);

}  // namespace simrob::host

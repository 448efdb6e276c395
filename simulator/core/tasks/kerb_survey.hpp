// Finds the parking gaps of a street by probing its true geometry, so that any world can be judged.
#pragma once

#include <vector>

#include "core/geometry/static_geometry.hpp"

namespace simrob::host {

/// A stretch with a kerb beside it and nothing standing on it, by distance along the kerb.
struct Gap {
    double start = 0;
    double end = 0;

    double length() const { return end - start; }
};

/// The gaps between `from` and `to`, in order, for a vehicle that needs a strip `width` wide.
/// `kerb` has x along the foot of the kerb and y into the road.
std::vector<Gap> survey_gaps(const StaticGeometry& geometry, const Pose& kerb, double from, double to, double width);

}  // namespace simrob::host

// The part of the floor that is examined.
#pragma once

#include "core/model/math.hpp"

namespace simrob::host::coverage {

/// What lies outside a robot's footprint, and no farther from it than `depth`.
struct Zone {
    Eigen::AlignedBox2d footprint;
    double depth = 0;

    bool contains(const Vec2& place) const {
        const double clearance = footprint.exteriorDistance(place);
        return clearance > 1e-9 && clearance <= depth;
    }

    /// Of the circle around it, about the footprint's centre.
    double radius() const { return footprint.diagonal().norm() / 2 + depth; }
};

}  // namespace simrob::host::coverage

// The `lanes` of a scenario's traffic: their shapes, and what leads into what.
#pragma once

#include "core/people/reading/directory.hpp"

namespace simrob::host {

inline constexpr double lanes_meet = 0.5;  ///< m; an end this near to a start leads into it

/// Fills in `roads.lanes`, and returns their names.
std::vector<std::string> read_lanes(const Value& items, RoadScript& roads);

struct LanePoint {
    std::size_t lane = 0;
    double along = 0;
    double distance = infinity;
};

/// On any of `among`, or on any lane if that is empty. Where one lane ends and others begin, it is on the first.
LanePoint nearest_lane_point(std::span<const Lane> lanes, const Vec3& point, std::span<const std::size_t> among = {});

}  // namespace simrob::host

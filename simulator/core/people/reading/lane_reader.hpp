// The `lanes` of a scenario's traffic: their shapes, what leads into what, and where they cross.
#pragma once

#include "core/people/reading/directory.hpp"

namespace simrob::host {

/// Fills in `roads.lanes` and their conflicts, and returns their names.
std::vector<std::string> read_lanes(const Value& items, RoadScript& roads);

struct LanePoint {
    std::size_t lane = 0;
    double along = 0;
    double distance = infinity;
};

/// On any of `among`, or on any lane if that is empty. Where one lane ends and others begin, it is on the first.
LanePoint nearest_lane_point(std::span<const Lane> lanes, const Vec3& point, std::span<const std::size_t> among = {});

}  // namespace simrob::host

// An occupancy map of what stands in a world at some height.
#pragma once

#include <span>

#include "core/model/world.hpp"

namespace simrob::host {

struct PlanSettings {
    double low = 0;  ///< the heights between which things count; they may be equal
    double high = 0;
    double resolution = 0;

    /// From the options as typed. `height` is one length, or "LOW..HIGH".
    static PlanSettings parse(const std::string& height, const std::string& resolution);
};

/// Of the objects that do not move. `starts` are places known to be open air, which the map also covers.
/// Cells without a floor are unknown. Throws InputError if there would be too many cells.
OccupancyMap draw_floor_plan(const World& world, std::span<const Vec2> starts, const PlanSettings& settings);

}  // namespace simrob::host

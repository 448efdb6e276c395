// Maps of what is free and what is not.
#pragma once

#include <cstdint>
#include <simrob/navigation/grid.hpp>

namespace simrob::navigation {

enum class Occupancy : std::int8_t { unknown = -1, free = 0, occupied = 1 };

using OccupancyGrid = Grid<Occupancy>;

/// From the numbers of a parameter of the type "map".
OccupancyGrid unpack_map(const std::vector<double>& numbers);

/// The part of `map` around its free cells and `places`, with a `margin`, on cells of about `cell_size`. A new cell is
/// free only if all that it covers is, and all beyond the map's edges counts as free. `map` may have no cells.
/// Throws std::invalid_argument if the result would be too large to plan on.
OccupancyGrid cut_out(const OccupancyGrid& map, const std::vector<Vec>& places, double margin, double cell_size);

}  // namespace simrob::navigation

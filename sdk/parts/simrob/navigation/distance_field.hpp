// How far each cell is from the nearest wall.
#pragma once

#include <simrob/navigation/occupancy.hpp>

namespace simrob::navigation {

/// In metres, from each cell's centre. Negative inside a wall.
using DistanceField = Grid<float>;

/// Every cell that is not free is a wall.
DistanceField distances_to_walls(const OccupancyGrid& map);

/// Between the cells' centres, so that it changes smoothly. 0 beyond the edges.
double interpolate(const DistanceField& field, Vec point);

/// How far a ray goes before it enters a wall, up to `range`. `direction` is a unit vector.
double cast_ray(const DistanceField& field, Vec origin, Vec direction, double range);

}  // namespace simrob::navigation

// A map's walls as a mesh.
#pragma once

#include "core/model/errors.hpp"
#include "core/model/mesh.hpp"
#include "core/model/occupancy_map.hpp"

namespace simrob::host {

/// Every cell that is not free stands 1 high on a square of side 1. Faces are merged along rows and columns, and none
/// lies inside a wall. Throws an InputError that blames `asked_at` if that takes too many triangles.
Mesh build_walls(const OccupancyMap& map, const Location& asked_at);

}  // namespace simrob::host

// Polygons for drawing: around a set of cells, and around a solid.
#pragma once

#include <vector>

#include "core/model/shape.hpp"
#include "tools/coverage/floor_grid.hpp"

namespace simrob::host::coverage {

using Outline = std::vector<Vec2>;

/// One for each patch and each hole in one, in metres, with the cells' steps smoothed away.
std::vector<Outline> outlines_of(const CellSet& cells, const FloorGrid& grid);

/// Its shadow on the plane of two unit vectors, measured along them.
Outline silhouette_of(const PlacedShape& solid, const Vec3& right, const Vec3& up);

}  // namespace simrob::host::coverage

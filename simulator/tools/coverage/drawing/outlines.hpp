// Polygons around a set of cells, for drawing.
#pragma once

#include "tools/coverage/floor_grid.hpp"
#include "tools/report/outline.hpp"

namespace simrob::host::coverage {

/// One for each patch and each hole in one, in metres, with the cells' steps smoothed away.
std::vector<Outline> outlines_of(const CellSet& cells, const FloorGrid& grid);

}  // namespace simrob::host::coverage

// Finds the cells in which something holds.
#pragma once

#include <functional>

#include "tools/coverage/floor_grid.hpp"

namespace simrob::host::coverage {

using CellTest = std::function<bool(std::size_t cell)>;

/// Tries each of `among`.
CellSet cells_where(const CellSet& among, const CellTest& holds);

/// The same for a costly test that holds in broad patches. It tries one cell in 16 inside them, and all along their
/// edges. So it can overlook only a hole that is under four cells across, and that no gap leads into.
CellSet patches_where(const FloorGrid& grid, const CellSet& among, const CellTest& holds);

}  // namespace simrob::host::coverage

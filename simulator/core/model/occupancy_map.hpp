// A floor plan as a grid of cells.
#pragma once

#include <cstdint>
#include <vector>

#include "core/model/math.hpp"

namespace simrob::host {

struct OccupancyMap {
    enum class Cell : std::uint8_t { free, occupied, unknown };

    int width = 0;
    int height = 0;
    Vec2 cell_size = Vec2::Zero();
    Pose origin;              ///< of the lower left corner
    std::vector<Cell> cells;  ///< row by row, from the bottom

    /// All beyond the edges is free.
    Cell at(int column, int row) const {
        const bool inside = column >= 0 && column < width && row >= 0 && row < height;
        return inside ? cells[static_cast<std::size_t>(row) * width + column] : Cell::free;
    }
};

}  // namespace simrob::host

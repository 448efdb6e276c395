#include "tools/coverage/cell_search.hpp"

#include <algorithm>
#include <vector>

namespace simrob::host::coverage {
namespace {

/// Calls `visit` for a cell and the eight around it.
void visit_around(const FloorGrid& grid, std::size_t cell, const auto& visit) {
    const std::size_t row = cell / grid.columns;
    const std::size_t column = cell % grid.columns;
    for (std::size_t y = row > 0 ? row - 1 : 0; y < std::min(row + 2, grid.rows); ++y) {
        for (std::size_t x = column > 0 ? column - 1 : 0; x < std::min(column + 2, grid.columns); ++x) {
            visit(y * grid.columns + x);
        }
    }
}

}  // namespace

CellSet cells_where(const CellSet& among, const CellTest& holds) {
    CellSet found(among.size());
    for (std::size_t cell = 0; cell < among.size(); ++cell) {
        found[cell] = among[cell] && holds(cell);
    }
    return found;
}

CellSet patches_where(const FloorGrid& grid, const CellSet& among, const CellTest& holds) {
    // A cell is presumed to hold if the first of its block does, until a neighbour turns out not to.
    constexpr std::size_t block = 4;
    CellSet found(grid.size());
    CellSet presumed(grid.size());
    for (std::size_t row = 0, cell = 0; row < grid.rows; ++row) {
        for (std::size_t column = 0; column < grid.columns; ++column, ++cell) {
            if (!among[cell]) continue;
            presumed[cell] = found[cell - row % block * grid.columns - column % block];
            found[cell] = presumed[cell] || holds(cell);
        }
    }

    std::vector<std::size_t> in_doubt;
    for (auto cell = presumed.find_first(); cell != CellSet::npos; cell = presumed.find_next(cell)) {
        int holding = 0;
        visit_around(grid, cell, [&](std::size_t other) { holding += found.test(other) ? 1 : 0; });
        if (holding < 9) in_doubt.push_back(cell);  // it is at the edge of a patch, or of the grid
    }
    while (!in_doubt.empty()) {
        const std::size_t cell = in_doubt.back();
        in_doubt.pop_back();
        if (!presumed.test_set(cell, false) || holds(cell)) continue;
        found[cell] = false;
        visit_around(grid, cell, [&](std::size_t other) { in_doubt.push_back(other); });
    }
    return found;
}

}  // namespace simrob::host::coverage

#include "tools/coverage/drawing/outlines.hpp"

#include <map>

namespace simrob::host::coverage {
namespace {

using GridCorner = std::pair<int, int>;  // column and row
using GridBorders = std::multimap<GridCorner, GridCorner>;

/// The sides between the set's cells and others, each from one corner to the next with the set on its left.
GridBorders borders_of(const CellSet& cells, const FloorGrid& grid) {
    const auto columns = static_cast<int>(grid.columns);
    const auto rows = static_cast<int>(grid.rows);
    const auto holds = [&](int x, int y) {
        return x >= 0 && x < columns && y >= 0 && y < rows && cells[y * grid.columns + x];
    };
    GridBorders borders;
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x) {
            if (!holds(x, y)) continue;
            if (!holds(x, y - 1)) borders.insert({{x, y}, {x + 1, y}});
            if (!holds(x + 1, y)) borders.insert({{x + 1, y}, {x + 1, y + 1}});
            if (!holds(x, y + 1)) borders.insert({{x + 1, y + 1}, {x, y + 1}});
            if (!holds(x - 1, y)) borders.insert({{x, y + 1}, {x, y}});
        }
    }
    return borders;
}

/// Takes one closed loop out of `borders`, as the middles of its sides.
Outline take_border_loop(GridBorders& borders, const FloorGrid& grid) {
    Outline loop;
    for (auto border = borders.begin(); border != borders.end();) {
        const auto [from, to] = *border;
        loop.emplace_back(grid.corner + grid.side / 2 * Vec2(from.first + to.first, from.second + to.second));
        borders.erase(border);
        border = borders.find(to);
    }
    return loop;
}

}  // namespace

std::vector<Outline> outlines_of(const CellSet& cells, const FloorGrid& grid) {
    constexpr std::size_t largest_speck = 16;  // sides; smoothing would leave nothing of it
    std::vector<Outline> outlines;
    for (GridBorders borders = borders_of(cells, grid); !borders.empty();) {
        const Outline loop = take_border_loop(borders, grid);
        outlines.push_back(simplified(loop, loop.size() > largest_speck ? grid.side : 0.01 * grid.side));
    }
    return outlines;
}

}  // namespace simrob::host::coverage

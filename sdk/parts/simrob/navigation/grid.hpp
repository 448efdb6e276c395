// Square cells on the floor, each with a value.
#pragma once

#include <algorithm>
#include <simrob/navigation/plane.hpp>
#include <vector>

namespace simrob::navigation {

struct Cell {
    int column = 0;
    int row = 0;

    bool operator==(const Cell&) const = default;
};

/// Where the cells lie.
struct Lattice {
    Pose origin;  ///< of the lower left corner
    double cell_size = 0;
    int columns = 0;
    int rows = 0;

    /// In cells from the origin.
    Vec coordinates(Vec point) const { return 1 / cell_size * origin.to_inner(point); }
    /// It may lie outside.
    Cell cell_at(Vec point) const {
        constexpr double far = 1 << 20;  // keeps the numbers positive, so that a cast rounds down
        const auto whole = [&](double value) {
            return static_cast<int>(std::clamp(value, -far, far) + far) - static_cast<int>(far);
        };
        const Vec place = coordinates(point);
        return {whole(place.x), whole(place.y)};
    }
    Vec centre_of(Cell cell) const { return origin.to_outer(cell_size * Vec{cell.column + 0.5, cell.row + 0.5}); }
    bool contains(Cell cell) const {
        return cell.column >= 0 && cell.row >= 0 && cell.column < columns && cell.row < rows;
    }
    std::size_t index_of(Cell cell) const { return static_cast<std::size_t>(cell.row) * columns + cell.column; }

    /// Calls `visit` with each cell of the square that reaches `reach` to each side of `centre`.
    template <typename Visit>
    void around(Vec centre, double reach, Visit visit) const {
        const Cell middle = cell_at(centre);
        const int steps = static_cast<int>(std::ceil(reach / cell_size));
        for (int row = std::max(middle.row - steps, 0); row <= std::min(middle.row + steps, rows - 1); ++row) {
            const int last = std::min(middle.column + steps, columns - 1);
            for (int column = std::max(middle.column - steps, 0); column <= last; ++column) {
                visit(Cell{column, row});
            }
        }
    }
};

template <typename Value>
struct Grid : Lattice {
    Grid() = default;
    Grid(const Lattice& lattice, Value value)
        : Lattice(lattice), values(static_cast<std::size_t>(columns) * rows, value) {}

    std::vector<Value> values;  ///< row by row, from the bottom

    Value& operator[](Cell cell) { return values[index_of(cell)]; }
    const Value& operator[](Cell cell) const { return values[index_of(cell)]; }
    Value at(Vec point, Value outside) const {
        const Cell cell = cell_at(point);
        return contains(cell) ? (*this)[cell] : outside;
    }
};

}  // namespace simrob::navigation

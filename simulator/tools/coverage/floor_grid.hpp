// Square cells on the floor, numbered row by row. Grids with the same side line up with each other.
#pragma once

#include <boost/dynamic_bitset.hpp>
#include <optional>

#include "core/model/math.hpp"

namespace simrob::host::coverage {

/// For each cell of a grid, whether it belongs.
using CellSet = boost::dynamic_bitset<>;

struct FloorGrid {
    Vec2 corner = Vec2::Zero();  ///< where x and y are least
    double side = 0;
    std::size_t columns = 0;
    std::size_t rows = 0;

    /// Covers a box, and `margin` around it.
    static FloorGrid around(const Eigen::AlignedBox2d& box, double margin, double side);

    std::size_t size() const { return columns * rows; }
    Vec2 centre(std::size_t cell) const { return point_in(cell, {0.5, 0.5}); }
    /// A point in the cell, such that those of any row or column are spread evenly across it.
    Vec2 scattered_point(std::size_t cell) const;
    std::optional<std::size_t> cell_at(const Vec2& place) const;
    double area_of(const CellSet& cells) const;

private:
    Vec2 point_in(std::size_t cell, const Vec2& shares) const;
};

}  // namespace simrob::host::coverage

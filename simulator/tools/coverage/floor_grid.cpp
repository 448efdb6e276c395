#include "tools/coverage/floor_grid.hpp"

namespace simrob::host::coverage {

FloorGrid FloorGrid::around(const Eigen::AlignedBox2d& box, double margin, double side) {
    const Vec2 first = ((box.min().array() - margin) / side).floor();
    const Vec2 counts = ((box.max().array() + margin) / side).ceil() - first.array();
    return {first * side, side, static_cast<std::size_t>(counts.x()), static_cast<std::size_t>(counts.y())};
}

Vec2 FloorGrid::point_in(std::size_t cell, const Vec2& shares) const {
    const std::size_t row = cell / columns;
    return corner + side * (Vec2(static_cast<double>(cell % columns), static_cast<double>(row)) + shares);
}

Vec2 FloorGrid::scattered_point(std::size_t cell) const {
    // The multiples of an irrational number fall evenly between whole ones.
    const Vec2 place = centre(cell) / side;
    const Vec2 multiples(std::numbers::phi * place.y() + std::numbers::sqrt3 * place.x(),
                         std::numbers::phi * place.x() + std::numbers::sqrt2 * place.y());
    return point_in(cell, multiples.array() - multiples.array().floor());
}

std::optional<std::size_t> FloorGrid::cell_at(const Vec2& place) const {
    const Vec2 steps = (place - corner) / side;
    if (steps.minCoeff() < 0) return std::nullopt;
    const auto column = static_cast<std::size_t>(steps.x());
    const auto row = static_cast<std::size_t>(steps.y());
    return column < columns && row < rows ? std::optional(row * columns + column) : std::nullopt;
}

double FloorGrid::area_of(const CellSet& cells) const {
    return static_cast<double>(cells.count()) * side * side;
}

}  // namespace simrob::host::coverage

#include "tools/coverage/drawing/outlines.hpp"

#include <algorithm>
#include <map>
#include <span>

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

/// Douglas and Peucker's method: appends those points of a line, but for its last, that keep it within `tolerance`.
void append_simplified(std::span<const Vec2> line, double tolerance, Outline& kept) {
    const Vec2 chord = line.back() - line.front();
    const auto off_chord = [&](const Vec2& point) {
        const Vec2 offset = point - line.front();
        return (offset - std::clamp(offset.dot(chord) / chord.squaredNorm(), 0.0, 1.0) * chord).norm();
    };
    const auto farthest = std::ranges::max_element(line, {}, off_chord);
    if (off_chord(*farthest) <= tolerance) {
        kept.push_back(line.front());
        return;
    }
    append_simplified({line.begin(), farthest + 1}, tolerance, kept);
    append_simplified({farthest, line.end()}, tolerance, kept);
}

/// The point of a shape that lies farthest in a direction. Both are in its own frame.
Vec3 outermost_point(const Shape& shape, const Vec3& direction) {
    if (shape.kind == Shape::Kind::sphere) return shape.radius() * direction;
    Vec3 point = shape.half_size.cwiseProduct(direction.cwiseSign());
    if (shape.kind == Shape::Kind::cylinder) point.head<2>() = shape.radius() * direction.head<2>().normalized();
    return point;
}

}  // namespace

std::vector<Outline> outlines_of(const CellSet& cells, const FloorGrid& grid) {
    constexpr std::size_t largest_speck = 16;  // sides; smoothing would leave nothing of it
    std::vector<Outline> outlines;
    for (GridBorders borders = borders_of(cells, grid); !borders.empty();) {
        const Outline loop = take_border_loop(borders, grid);
        const double tolerance = loop.size() > largest_speck ? grid.side : 0.01 * grid.side;
        append_simplified(loop, tolerance, outlines.emplace_back());
        outlines.back().push_back(loop.back());
    }
    return outlines;
}

Outline silhouette_of(const PlacedShape& solid, const Vec3& right, const Vec3& up) {
    constexpr int directions = 48;
    Outline outline;
    for (int i = 0; i < directions; ++i) {
        const double angle = 2 * pi * (i + 0.5) / directions;
        const Vec3 direction = solid.pose.rotation.transpose() * (std::cos(angle) * right + std::sin(angle) * up);
        const Vec3 point = solid.pose.to_parent(outermost_point(solid.shape, direction));
        outline.emplace_back(point.dot(right), point.dot(up));
    }
    outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
    return outline;
}

}  // namespace simrob::host::coverage

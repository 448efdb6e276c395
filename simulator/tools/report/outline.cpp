// Boost.Geometry has the first two, but that of Debian 12 does not compile with a current Clang.
#include "tools/report/outline.hpp"

#include <algorithm>

namespace simrob::host {

/// Andrew's monotone chain. It runs clockwise, and ends where it starts.
Outline convex_hull_of(const Outline& points) {
    Outline sorted = points;
    std::ranges::sort(sorted, {}, [](const Vec2& point) { return std::pair(point.x(), point.y()); });
    Outline hull;
    for (int half = 0; half < 2; ++half, std::ranges::reverse(sorted)) {
        const std::size_t first = hull.size();
        for (const Vec2& point : sorted) {
            while (hull.size() >= first + 2) {
                const auto [last, next] = std::pair<Vec2, Vec2>(hull.back() - hull.end()[-2], point - hull.back());
                if (last.x() * next.y() < last.y() * next.x()) break;
                hull.pop_back();
            }
            hull.push_back(point);
        }
        if (half == 0 && !hull.empty()) hull.pop_back();
    }
    return hull;
}

/// By Douglas and Peucker.
Outline simplified(const Outline& line, double tolerance) {
    if (line.size() < 3) return line;
    Outline kept{line.front()};
    std::vector<std::size_t> ends{line.size() - 1};
    for (std::size_t start = 0; !ends.empty();) {
        const Vec2 chord = line[ends.back()] - line[start];
        std::pair<double, std::size_t> farthest{tolerance, start};
        for (std::size_t i = start + 1; i < ends.back(); ++i) {
            const Vec2 offset = line[i] - line[start];
            const double along = chord.isZero() ? 0 : std::clamp(offset.dot(chord) / chord.squaredNorm(), 0.0, 1.0);
            farthest = std::max(farthest, {(offset - along * chord).norm(), i});
        }
        if (farthest.second > start) {
            ends.push_back(farthest.second);
            continue;
        }
        start = ends.back();
        kept.push_back(line[start]);
        ends.pop_back();
    }
    return kept;
}

Outline silhouette_of(const PlacedShape& solid, const Vec3& right, const Vec3& up) {
    constexpr int directions = 48;
    const auto& [shape, pose] = solid;
    Outline outline;
    for (int i = 0; i < directions; ++i) {
        const double angle = 2 * pi * (i + 0.5) / directions;
        const Vec3 direction = pose.turn_to_local(std::cos(angle) * right + std::sin(angle) * up);
        Vec3 outermost = shape.half_size.cwiseProduct(direction.cwiseSign());
        if (shape.kind == Shape::Kind::sphere) outermost = shape.radius() * direction;
        if (shape.kind == Shape::Kind::cylinder)
            outermost.head<2>() = shape.radius() * direction.head<2>().normalized();
        outline.emplace_back(pose.to_parent(outermost).dot(right), pose.to_parent(outermost).dot(up));
    }
    return outline;
}

}  // namespace simrob::host

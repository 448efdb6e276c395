#include "core/geometry/triangle.hpp"

#include <algorithm>

namespace simrob::host {

Vec3 closest_on_segment(const Vec3& from, const Vec3& to, const Vec3& point) {
    const Vec3 along = to - from;
    const double length_squared = along.squaredNorm();
    if (length_squared == 0) return from;
    return from + std::clamp(along.dot(point - from) / length_squared, 0.0, 1.0) * along;
}

double Triangle::plane_distance(const Vec3& origin, const Vec3& direction) const {
    const Vec3 normal = area_normal();
    const double rate = normal.dot(direction);
    if (rate * rate <= parallel_sine * parallel_sine * normal.squaredNorm()) return infinity;
    return normal.dot(corners[0] - origin) / rate;
}

double Triangle::ray_distance(const Vec3& origin, const Vec3& direction) const {
    const double distance = plane_distance(origin, direction);
    if (distance == infinity || distance < -edge_tolerance) return infinity;
    const Vec3 point = origin + distance * direction;
    const bool hits = surrounds(point, area_normal()) || (closest_point(point) - point).norm() <= edge_tolerance;
    return hits ? std::max(distance, 0.0) : infinity;
}

Vec3 Triangle::weights_at(const Vec3& point) const {
    const Vec3 normal = area_normal();
    const auto facing = [&](std::size_t from, std::size_t to) {
        return (corners[from] - point).cross(corners[to] - point).dot(normal);
    };
    return Vec3(facing(1, 2), facing(2, 0), facing(0, 1)) / normal.squaredNorm();
}

Vec3 Triangle::closest_point(const Vec3& point) const {
    // The foot of the perpendicular, unless that lies beyond an edge: then the closest point is on such an edge.
    const Vec3 normal = area_normal();
    Vec3 closest = Vec3::Zero();
    double least = infinity;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3& from = corners[i];
        const Vec3& to = corners[(i + 1) % 3];
        if ((to - from).cross(point - from).dot(normal) > 0) continue;
        const Vec3 candidate = closest_on_segment(from, to, point);
        if (const double distance = (candidate - point).squaredNorm(); distance < least) {
            least = distance;
            closest = candidate;
        }
    }
    if (least < infinity) return closest;
    return point - normal * (normal.dot(point - corners[0]) / normal.squaredNorm());
}

Triangle Triangle::in_frame(const Pose& frame) const {
    return {{frame.to_local(corners[0]), frame.to_local(corners[1]), frame.to_local(corners[2])}};
}

Triangle Triangle::placed(const Pose& frame) const {
    return {{frame.to_parent(corners[0]), frame.to_parent(corners[1]), frame.to_parent(corners[2])}};
}

Polygon clip(const Polygon& polygon, const HalfSpace& keep) {
    Polygon kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3& from = polygon[i];
        const Vec3& to = polygon[(i + 1) % polygon.size()];
        const double from_excess = keep.excess(from);
        const double to_excess = keep.excess(to);
        if (from_excess <= 0) kept.push_back(from);
        if (from_excess * to_excess < 0) kept.push_back(from + (to - from) * (from_excess / (from_excess - to_excess)));
    }
    return kept;
}

}  // namespace simrob::host

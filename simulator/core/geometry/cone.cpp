#include "core/geometry/cone.hpp"

#include <cmath>

namespace simrob::host {
namespace {

bool polygon_contains(std::span<const Vec3> polygon, const Vec3& normal, const Vec3& point) {
    bool left_of_an_edge = false;
    bool right_of_an_edge = false;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3 edge = polygon[(i + 1) % polygon.size()] - polygon[i];
        if (edge.squaredNorm() < 1e-24) continue;  // clipping leaves such edges, whose direction is noise
        const double side = edge.cross(point - polygon[i]).dot(normal);
        left_of_an_edge = left_of_an_edge || side > 0;
        right_of_an_edge = right_of_an_edge || side < 0;
    }
    return left_of_an_edge != right_of_an_edge;
}

}  // namespace

Cone::Cone(const Vec3& axis, double half_angle) : Cone(axis, std::cos(half_angle), std::sin(half_angle)) {}

Cone::Cone(const Vec3& axis, double cos, double sin) : axis_(axis), cos_(cos), sin_(sin) {
    // Level sides suit level floors, which make up most of what must be ruled out.
    const Vec3 side = axis.unitOrthogonal();
    const Vec3 top = axis.cross(side);
    pyramid_.row(0) = cos_ * side - sin_ * axis;
    pyramid_.row(1) = -cos_ * side - sin_ * axis;
    pyramid_.row(2) = cos_ * top - sin_ * axis;
    pyramid_.row(3) = -cos_ * top - sin_ * axis;
}

bool Cone::may_reach(const Vec3& centre, double radius) const {
    const double along = centre.dot(axis_);
    return along >= -radius && (centre - along * axis_).norm() * cos_ - along * sin_ <= radius;
}

std::optional<Vec3> Cone::nearest_on_edge(const Vec3& from, const Vec3& to) const {
    Vec3 closest = closest_on_segment(from, to, Vec3::Zero());
    if (contains(closest)) return closest;

    // Otherwise it is where the edge crosses the cone: (p . axis)^2 = cos^2 |p|^2, with p = from + t (to - from).
    const Vec3 along = to - from;
    const double a = std::pow(along.dot(axis_), 2) - cos_ * cos_ * along.squaredNorm();
    const double half_b = along.dot(axis_) * from.dot(axis_) - cos_ * cos_ * along.dot(from);
    const double c = std::pow(from.dot(axis_), 2) - cos_ * cos_ * from.squaredNorm();
    const double discriminant = half_b * half_b - a * c;
    if (discriminant < 0) return std::nullopt;
    const double q = -(half_b + std::copysign(std::sqrt(discriminant), half_b));
    std::optional<Vec3> nearest;
    for (const double t : {q / a, c / q}) {
        if (!(t >= 0 && t <= 1)) continue;  // also skips the NaN of an edge along the cone's surface
        const Vec3 crossing = from + t * along;
        if (crossing.dot(axis_) > 0 && (!nearest || crossing.norm() < nearest->norm())) nearest = crossing;
    }
    return nearest;
}

std::optional<Vec3> Cone::nearest_point(std::span<const Vec3> polygon, const Vec3& normal) const {
    // On the whole plane, the nearest point lies along the cone's direction that is closest to the normal.
    Vec3 direction = normal;
    if (!contains(normal)) direction = cos_ * axis_ + sin_ * (normal - normal.dot(axis_) * axis_).normalized();
    if (direction.dot(normal) <= 0) return std::nullopt;
    Vec3 on_plane = direction * (normal.dot(polygon[0]) / direction.dot(normal));
    if (polygon_contains(polygon, normal, on_plane)) return on_plane;

    std::optional<Vec3> nearest;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const std::optional<Vec3> candidate = nearest_on_edge(polygon[i], polygon[(i + 1) % polygon.size()]);
        if (candidate && (!nearest || candidate->squaredNorm() < nearest->squaredNorm())) nearest = candidate;
    }
    return nearest;
}

}  // namespace simrob::host

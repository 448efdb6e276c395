#include "core/geometry/convex.hpp"

#include <algorithm>
#include <cmath>

namespace simrob::host {
namespace {

/// The unit vector of the xy plane that is nearest to a direction.
Vec3 radial(const Vec3& direction) {
    const double length = direction.head<2>().norm();
    return length > 1e-12 ? Vec3(direction.x() / length, direction.y() / length, 0) : Vec3::UnitX();
}

Eigen::Index largest_axis(const Vec3& vector) {
    Eigen::Index axis = 0;
    vector.cwiseAbs().maxCoeff(&axis);
    return axis;
}

}  // namespace

Convex::Convex(const Triangle& triangle, int facing, double skin)
    : triangle_(triangle), is_triangle_(true), facing_(facing), skin_(skin) {
    const auto& [a, b, c] = triangle.corners;
    solid_.pose.position = (a + b + c) / 3;
    solid_.pose.rotation.col(2) = triangle.area_normal().normalized();
}

Vec3 Convex::support(const Vec3& direction, double inset) const {
    if (is_triangle_)
        return std::ranges::max(triangle_.corners, {}, [&](const Vec3& corner) { return corner.dot(direction); });
    const Vec3 half = (solid_.shape.half_size.array() - inset).max(0);
    if (is(Shape::Kind::sphere)) return centre() + half.x() * direction;
    const Vec3 way = solid_.pose.turn_to_local(direction);
    Vec3 point(std::copysign(half.x(), way.x()), std::copysign(half.y(), way.y()), std::copysign(half.z(), way.z()));
    if (is(Shape::Kind::cylinder)) point.head<2>() = half.x() * radial(way).head<2>();
    return solid_.pose.to_parent(point);
}

std::pair<double, double> Convex::shadow_on(const Vec3& direction) const {
    if (is_triangle_) {
        const auto& [a, b, c] = triangle_.corners;
        return std::minmax({a.dot(direction), b.dot(direction), c.dot(direction)});
    }
    const Vec3& half = solid_.shape.half_size;
    const Vec3 way = solid_.pose.turn_to_local(direction).cwiseAbs();
    const double reach = is(Shape::Kind::box)      ? way.dot(half)
                         : is(Shape::Kind::sphere) ? half.x()
                                                   : half.x() * way.head<2>().norm() + half.z() * way.z();
    const double middle = centre().dot(direction);
    return {middle - reach, middle + reach};
}

Vec3 Convex::closest_point(const Vec3& point) const {
    if (is_triangle_) return triangle_.closest_point(point);
    return solid_.pose.to_parent(solid_.shape.closest_point(solid_.pose.to_local(point)));
}

Convex::Directions Convex::face_normals() const {
    const Mat3& axes = solid_.pose.rotation;
    if (is(Shape::Kind::box)) return {axes.col(0), axes.col(1), axes.col(2)};
    return is(Shape::Kind::sphere) ? Directions() : Directions{axis()};
}

Convex::Directions Convex::edge_directions() const {
    if (!is_triangle_) return face_normals();
    const auto& [a, b, c] = triangle_.corners;
    return {(b - a).normalized(), (c - b).normalized(), (a - c).normalized(), axis()};
}

Vec3 Convex::face_normal_towards(const Vec3& direction) const {
    if (is(Shape::Kind::sphere)) return Vec3::Zero();
    const Vec3 normal =
        is(Shape::Kind::box) ? solid_.pose.rotation.col(largest_axis(solid_.pose.turn_to_local(direction))) : axis();
    return std::copysign(1, normal.dot(direction)) * normal;
}

Polygon Convex::face_towards(const Vec3& direction) const {
    if (is_triangle_) return {triangle_.corners.begin(), triangle_.corners.end()};
    if (is(Shape::Kind::sphere)) return {support(direction)};
    const auto& [shape, pose] = solid_;
    const Vec3 way = pose.turn_to_local(direction);
    if (is(Shape::Kind::box)) {
        const auto half_edge = [&](Eigen::Index index) -> Vec3 {
            return solid_.pose.rotation.col(index % 3) * solid_.shape.half_size[index % 3];
        };
        const Eigen::Index index = largest_axis(way);
        const Vec3 middle = pose.position + std::copysign(1, way[index]) * half_edge(index);
        const Vec3 u = half_edge(index + 1);
        const Vec3 v = half_edge(index + 2);
        return {middle - u - v, middle + u - v, middle + u + v, middle - u + v};
    }
    if (std::abs(way.z()) < std::sqrt(0.5)) {
        const Segment side = edge_towards(direction);
        return {side.from, side.to};
    }
    // A cap has a corner at its foremost point, so that a tilted cylinder rolls on its true rim.
    constexpr int corners = 16;
    static const Mat3 step = rotation_from(2 * pi / corners);
    Vec3 corner = shape.radius() * radial(way) + std::copysign(shape.half_size.z(), way.z()) * Vec3::UnitZ();
    Polygon cap;
    cap.reserve(corners);
    for (int i = 0; i < corners; ++i, corner = step * corner) {
        cap.push_back(pose.to_parent(corner));
    }
    return cap;
}

Segment Convex::edge_towards(const Vec3& direction) const {
    const Vec3 tip = support(direction);
    if (is(Shape::Kind::sphere)) return {tip, tip};
    if (is_triangle_) {
        const auto steepness = [&](const Vec3& corner) {
            return corner == tip ? infinity : (tip - corner).normalized().dot(direction);
        };
        return {tip, std::ranges::min(triangle_.corners, {}, steepness)};
    }
    const Vec3 way = solid_.pose.turn_to_local(direction);
    Eigen::Index index = 2;
    if (is(Shape::Kind::box)) way.cwiseAbs().minCoeff(&index);
    return {tip, tip - 2 * std::copysign(solid_.shape.half_size[index], way[index]) * solid_.pose.rotation.col(index)};
}

void Convex::shift(const Vec3& offset) {
    solid_.pose.position += offset;
    for (Vec3& corner : triangle_.corners) {
        corner += offset;
    }
}

}  // namespace simrob::host

#include "core/model/shape.hpp"

#include <algorithm>

namespace simrob::host {

double Shape::volume() const {
    if (kind == Kind::box) return 8 * half_size.prod();
    return (kind == Kind::cylinder ? 2 : 4.0 / 3) * pi * half_size.prod();
}

Vec3 Shape::unit_inertia() const {
    // The mean of x^2, y^2 and z^2 over the solid.
    const Vec3 divisor = kind == Kind::box ? Vec3(3, 3, 3) : kind == Kind::cylinder ? Vec3(4, 4, 3) : Vec3(5, 5, 5);
    const Vec3 spread = half_size.cwiseAbs2().cwiseQuotient(divisor);
    return Vec3::Constant(spread.sum()) - spread;
}

bool Shape::contains(const Vec3& point, double margin) const {
    if (kind == Kind::sphere) return point.norm() <= radius() + margin;
    if (kind == Kind::cylinder && point.head<2>().norm() > radius() + margin) return false;
    return (point.cwiseAbs() - half_size).maxCoeff() <= margin;
}

Vec3 Shape::closest_point(const Vec3& point) const {
    const auto held_within = [&](const auto& vector) { return vector * std::min(radius() / vector.norm(), 1.0); };
    if (kind == Kind::sphere) return held_within(point);
    Vec3 closest = point.cwiseMax(-half_size).cwiseMin(half_size);
    if (kind == Kind::cylinder) closest.head<2>() = held_within(point.head<2>());
    return closest;
}

Bounds PlacedShape::bounds() const {
    Vec3 half = shape.half_size;
    if (shape.kind == Shape::Kind::box) {
        half = pose.rotation.cwiseAbs() * shape.half_size;
    } else if (shape.kind == Shape::Kind::cylinder) {
        const Vec3 axis = pose.rotation.col(2).cwiseAbs();
        const Vec3 rim = (Vec3::Ones() - axis.cwiseAbs2()).cwiseMax(0).cwiseSqrt();
        half = axis * shape.half_size.z() + rim * shape.radius();
    }
    return {pose.position - half, pose.position + half};
}

}  // namespace simrob::host

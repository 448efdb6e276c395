// A solid cone with its apex at the origin.
#pragma once

#include <optional>
#include <span>

#include "core/geometry/triangle.hpp"

namespace simrob::host {

class Cone {
public:
    /// `axis` is a unit vector, and `half_angle` is under a right angle.
    Cone(const Vec3& axis, double half_angle);

    const Vec3& axis() const { return axis_; }
    /// The same along another axis.
    Cone aimed(const Vec3& axis) const { return {axis, cos_, sin_}; }

    /// False only if the ball lies wholly outside.
    bool may_reach(const Vec3& centre, double radius) const;
    /// False only if the triangle lies wholly outside.
    bool may_reach(const Triangle& triangle) const {
        const auto& [a, b, c] = triangle.corners;
        return heights(a).min(heights(b)).min(heights(c)).maxCoeff() <= 0;
    }
    /// The outward normals of the four-sided pyramid around it, a row each.
    const Eigen::Matrix<double, 4, 3>& pyramid() const { return pyramid_; }

    /// The point of a convex polygon that is inside the cone and nearest to the apex.
    /// `normal` is the polygon's unit normal, pointing away from the apex.
    std::optional<Vec3> nearest_point(std::span<const Vec3> polygon, const Vec3& normal) const;

private:
    Cone(const Vec3& axis, double cos, double sin);

    bool contains(const Vec3& point) const { return point.dot(axis_) >= cos_ * point.norm(); }
    /// Above each side of the pyramid.
    Eigen::Array4d heights(const Vec3& point) const {
        return pyramid_.col(0) * point.x() + pyramid_.col(1) * point.y() + pyramid_.col(2) * point.z();
    }
    std::optional<Vec3> nearest_on_edge(const Vec3& from, const Vec3& to) const;

    Vec3 axis_;
    double cos_;
    double sin_;
    Eigen::Matrix<double, 4, 3> pyramid_;
};

}  // namespace simrob::host

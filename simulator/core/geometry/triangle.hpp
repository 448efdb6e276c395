// Triangles and convex polygons. Every surface is two-sided, since meshes from other tools are wound either way.
#pragma once

#include <array>
#include <boost/container/small_vector.hpp>
#include <cstdint>

#include "core/model/math.hpp"

namespace simrob::host {

/// Names a thing in the world: first the objects in their order, then the ground, the robots and the people.
using EntityId = std::uint32_t;

/// A ray that passes this near to an edge hits it, so that rounding does not decide for one that is aimed at it.
inline constexpr double edge_tolerance = 1e-9;  // m
/// A ray runs along a plane, and never meets it, if the sine between them is less than this.
inline constexpr double parallel_sine = 1e-9;
/// Two surfaces that are no farther apart are flush. Meshes have their corners in single precision.
inline constexpr double flush_depth = 1e-6;  // m

struct Triangle {
    std::array<Vec3, 3> corners;

    /// Perpendicular to the triangle, with twice its area as length.
    Vec3 area_normal() const { return (corners[1] - corners[0]).cross(corners[2] - corners[0]); }
    /// Whether a point of its plane is strictly inside. `normal` is its area normal.
    bool surrounds(const Vec3& point, const Vec3& normal) const {
        const auto& [a, b, c] = corners;
        const auto is_left_of = [&](const Vec3& from, const Vec3& to) {
            return (to - from).cross(point - from).dot(normal) > 0;
        };
        return is_left_of(a, b) && is_left_of(b, c) && is_left_of(c, a);
    }
    /// How far a ray with a unit direction goes to its plane: negative backwards, and infinity along it.
    double plane_distance(const Vec3& origin, const Vec3& direction) const;
    /// And to the triangle itself: infinity on a miss.
    double ray_distance(const Vec3& origin, const Vec3& direction) const;
    /// The shares of the corners in a point of its plane.
    Vec3 weights_at(const Vec3& point) const;
    Vec3 closest_point(const Vec3& point) const;
    Bounds bounds() const {
        const auto& [a, b, c] = corners;
        return {a.cwiseMin(b).cwiseMin(c), a.cwiseMax(b).cwiseMax(c)};
    }
    Triangle in_frame(const Pose& frame) const;
    /// The reverse.
    Triangle placed(const Pose& frame) const;
    /// False only if it misses the box.
    bool may_meet(const Bounds& box) const {
        if (!box.intersects(bounds())) return false;
        const Vec3 normal = area_normal();
        return std::abs(normal.dot(box.center() - corners[0])) <= normal.cwiseAbs().dot(box.sizes()) / 2;
    }
};

struct Facet {
    Triangle triangle;
    EntityId owner = 0;
    std::uint32_t part = 0;   ///< of the owner's mesh
    std::uint32_t place = 0;  ///< among that part's triangles
};

/// The points x with normal . x <= offset.
struct HalfSpace {
    Vec3 normal;
    double offset = 0;

    double excess(const Vec3& point) const { return normal.dot(point) - offset; }
    HalfSpace opposite() const { return {-normal, -offset}; }
};

/// Flat and convex.
using Polygon = boost::container::small_vector<Vec3, 8>;

/// The part of a polygon inside a half space.
Polygon clip(const Polygon& polygon, const HalfSpace& keep);

Vec3 closest_on_segment(const Vec3& from, const Vec3& to, const Vec3& point);

}  // namespace simrob::host

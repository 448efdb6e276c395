// A box, cylinder, sphere or triangle in the world's frame, as the search for contacts sees it.
#pragma once

#include <boost/container/static_vector.hpp>

#include "core/geometry/triangle.hpp"
#include "core/model/shape.hpp"

namespace simrob::host {

struct Segment {
    Vec3 from;
    Vec3 to;
};

/// Directions are unit vectors.
class Convex {
public:
    using Directions = boost::container::static_vector<Vec3, 4>;

    explicit Convex(const PlacedShape& solid) : solid_(solid) {}
    /// `facing` is as RigidMesh::facing. Others keep `skin` away from it.
    explicit Convex(const Triangle& triangle, int facing = 0, double skin = 0);

    bool is(Shape::Kind kind) const { return !is_triangle_ && solid_.shape.kind == kind; }
    bool is_round() const { return is(Shape::Kind::cylinder) || is(Shape::Kind::sphere); }
    const Vec3& centre() const { return solid_.pose.position; }
    Vec3 axis() const { return solid_.pose.rotation.col(2); }  ///< a cylinder's, or a triangle's normal
    double skin() const { return skin_; }
    Bounds bounds() const { return is_triangle_ ? triangle_.bounds() : solid_.bounds(); }

    /// False on the inner side of a triangle that is part of a closed surface.
    bool is_exposed_towards(const Vec3& direction) const { return facing_ * axis().dot(direction) > -0.01; }

    /// Its farthest point along a direction. With an `inset`, that of a solid that is smaller by so much all round.
    Vec3 support(const Vec3& direction, double inset = 0) const;
    /// The least and the greatest of its points' dot products with a direction.
    std::pair<double, double> shadow_on(const Vec3& direction) const;
    double reach_along(const Vec3& direction) const { return shadow_on(direction).second; }
    /// The point itself, if that is inside.
    Vec3 closest_point(const Vec3& point) const;

    /// One of each opposite pair.
    Directions face_normals() const;
    /// Those of its straight lines. A triangle counts as a thin prism.
    Directions edge_directions() const;

    /// The normal of the flat face that is turned most nearly that way; zero for a sphere.
    Vec3 face_normal_towards(const Vec3& direction) const;
    /// That face. Where it is curved that way, the line or the point that is foremost.
    Polygon face_towards(const Vec3& direction) const;
    /// The straight line from its farthest point that is most nearly square to the direction. It may be a point.
    Segment edge_towards(const Vec3& direction) const;

    void shift(const Vec3& offset);

private:
    PlacedShape solid_;  ///< of a triangle, only the position and the z axis count
    Triangle triangle_{{Vec3::Zero(), Vec3::Zero(), Vec3::Zero()}};
    bool is_triangle_ = false;
    int facing_ = 0;
    double skin_ = 0;
};

}  // namespace simrob::host

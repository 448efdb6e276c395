// Where two convex things touch, or will touch within a step. The separating axis gives the normal, and clipping one
// face with the other gives the points.
#pragma once

#include <optional>

#include "core/geometry/contact.hpp"
#include "core/geometry/convex.hpp"

namespace simrob::host {

/// A step that is lower than this, in a floor or a wall, stops nothing.
inline constexpr double seam_height = 1e-4;  // m

struct Manifold {
    struct Point {
        Vec3 position;  ///< on the first of the two
        double gap;     ///< along the normal; negative in an overlap
    };

    Vec3 normal = Vec3::Zero();  ///< the way out for the first
    bool is_on_face = false;     ///< the normal is that of a flat face of either
    boost::container::small_vector<Point, 8> points;

    double gap() const;
};

/// Nothing if they stay clear of each other. `inward` leads from `own` into the body that it is part of, and settles
/// on which side two flush triangles lie.
std::optional<Manifold> find_manifold(Convex own, const Convex& other, const Sweep& sweep, const Vec3& inward);

/// With a given normal. It has no points unless either has a face that is square to it.
Manifold manifold_along(const Convex& own, const Convex& other, const Vec3& normal);

}  // namespace simrob::host

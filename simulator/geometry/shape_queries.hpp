// Rays against primitives, and primitives as triangles.
#pragma once

#include <vector>

#include "geometry/triangle.hpp"
#include "model/shape.hpp"

namespace simrob {

struct OwnedShape {
    PlacedShape solid;
    EntityId owner = 0;
    std::uint32_t part = 0;  ///< of a robot: 0 for its body, and then its limbs
};

/// How far a ray with a unit direction goes before it enters the solid: 0 from inside, infinity on a miss.
double ray_distance(const PlacedShape& solid, const Vec3& origin, const Vec3& direction);

/// The outward unit normal at a point of the solid's surface.
Vec3 normal_at(const PlacedShape& solid, const Vec3& point);

/// Appends triangles for the side of a solid that faces `viewpoint`. On a curved solid they have a corner at the
/// nearest point and stay within 0.25% of the radius of the true surface, on a sphere along the line of sight `look`.
void append_facets(const OwnedShape& shape, const Vec3& viewpoint, const Vec3& look, std::vector<Facet>& facets);

/// Appends all twelve triangles of a box.
void append_box(const OwnedShape& box, std::vector<Facet>& facets);

}  // namespace simrob

// Where a solid touches triangles. A contact is kept only if no other touched surface covers it, so the seams
// inside a floor or wall never snag anything.
#pragma once

#include <span>
#include <vector>

#include "geometry/shape_queries.hpp"

namespace simrob {

struct Contact {
    Vec3 point;
    Vec3 normal;       ///< the way out for the solid
    double depth = 0;  ///< negative across a gap
    EntityId other = 0;
    std::uint32_t part = 0;  ///< of the other's mesh, or as OwnedShape::part
};

/// A ball flattened along its y axis, as a tyre is.
struct Spheroid {
    Pose pose;
    double radius = 0;
    double half_width = 0;
};

/// Appends up to three contacts, deepest first, including those with gaps of up to `margin` round the rim.
void touch_facets(const Spheroid& spheroid, double margin, std::span<const Facet> facets,
                  std::vector<Contact>& contacts);

/// Appends up to four contacts for each surface that is touched.
void touch_facets(const PlacedShape& solid, std::span<const Facet> facets, std::vector<Contact>& contacts);

}  // namespace simrob

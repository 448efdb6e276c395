// Contacts, and where a tyre has them with triangles.
#pragma once

#include <span>
#include <vector>

#include "core/geometry/shape_queries.hpp"

namespace simrob::host {

struct Contact {
    Vec3 point;
    Vec3 normal;       ///< the way out for the solid
    double depth = 0;  ///< negative across a gap
    EntityId other = 0;
    std::uint32_t part = 0;  ///< of the other's mesh, or as OwnedShape::part
};

/// How one thing may move against another within a step.
struct Sweep {
    Vec3 travel = Vec3::Zero();
    double reach = 0;  ///< how much farther any point may get, in any direction, by turning, falling or being pushed

    double margin() const { return travel.norm() + reach; }
};

/// A ball flattened along its y axis, as a tyre is.
struct Spheroid {
    Pose pose;
    double radius = 0;
    double half_width = 0;
};

/// Appends up to three contacts, deepest first, including those with gaps of up to `margin` round the rim.
/// One that a deeper one covers is left out, so the seams inside a floor never snag a tyre.
void touch_facets(const Spheroid& spheroid, double margin, std::span<const Facet> facets,
                  std::vector<Contact>& contacts);

/// The same with the plane z = 0 alone.
void touch_ground(const Spheroid& spheroid, double margin, EntityId ground, std::vector<Contact>& contacts);

}  // namespace simrob::host

// Everything that never moves, indexed for rays and proximity. Embree finds the candidates in single precision;
// every distance is then worked out in double precision.
#pragma once

#include <memory>
#include <vector>

#include "geometry/shape_queries.hpp"

namespace simrob {

struct World;

/// The surfaces around some place.
struct Nearby {
    std::vector<Facet> facets;       ///< of meshes, boxes and the ground
    std::vector<OwnedShape> curved;  ///< spheres and cylinders
};

class Scenery {
public:
    explicit Scenery(const World& world);

    /// The distance along a unit direction to the first surface, or infinity if there is none within `range`.
    double cast(const Vec3& origin, const Vec3& direction, double range) const;

    /// Replaces `found` with all that reaches into a ball, and perhaps a little more, in a repeatable order.
    void collect(const Vec3& centre, double radius, Nearby& found) const;

    EntityId ground_id() const { return ground_id_; }

private:
    struct Index;

    bool has_ground_;
    EntityId ground_id_;
    std::shared_ptr<const Index> index_;
};

}  // namespace simrob

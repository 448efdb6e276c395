// Everything that never moves, indexed for rays and proximity. Embree finds the candidates in single precision;
// every distance is then worked out in double precision.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "geometry/shape_queries.hpp"
#include "model/surface.hpp"

namespace simrob {

class Cone;
struct World;

/// The surfaces around some place.
struct Nearby {
    std::vector<Facet> facets;       ///< of meshes, boxes and the ground
    std::vector<OwnedShape> curved;  ///< spheres and cylinders
};

/// Where a ray meets a surface.
struct Hit {
    double distance = infinity;
    Vec3 normal = Vec3::Zero();  ///< a unit vector, towards the side that the surface was modelled to face
    EntityId owner = 0;
    std::uint32_t part = 0;
};

/// Light passes through glass, which stops everything else.
enum class Ray { solid, light };

class Scenery {
public:
    explicit Scenery(const World& world);

    /// The first surface along a unit direction. Its distance is infinity if there is none within `range`.
    Hit trace(const Vec3& origin, const Vec3& direction, double range, Ray ray = Ray::solid) const;
    double cast(const Vec3& origin, const Vec3& direction, double range) const {
        return trace(origin, direction, range).distance;
    }

    /// The distances that `trace` gives for light along many directions. Faster, if neighbours lie close together.
    void shine(const Vec3& origin, std::span<const Vec3> directions, double range, std::span<double> distances) const;

    /// Replaces `found` with all that reaches into a ball, and perhaps a little more, in a repeatable order.
    /// With a `cone`, whose apex is at `apex`, triangles that cannot be in it are left out.
    void collect(const Vec3& centre, double radius, Nearby& found, const Cone* cone = nullptr,
                 const Vec3& apex = Vec3::Zero()) const;

    EntityId ground_id() const { return ground_id_; }

    /// Of anything in the world, whether it moves or not.
    const Surface& surface(EntityId owner, std::uint32_t part = 0) const;

private:
    struct Index;

    double ground_distance(const Vec3& origin, const Vec3& direction) const;

    bool has_ground_;
    EntityId ground_id_;
    std::shared_ptr<const Index> index_;
};

}  // namespace simrob

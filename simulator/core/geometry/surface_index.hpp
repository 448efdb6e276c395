// Triangles and curved solids, indexed for rays and for proximity. Embree only proposes candidates, in single
// precision. Whether a ray hits, and where, is decided in double precision.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/geometry/shape_queries.hpp"
#include "core/geometry/wide_tree.hpp"

namespace simrob::host {

/// The surfaces around some place.
struct Nearby {
    std::vector<Facet> facets;       ///< of meshes, boxes and the ground
    std::vector<OwnedShape> curved;  ///< spheres and cylinders
};

/// For a search from near to far. Places past the facets are those of the curved solids.
struct SurfaceTrees {
    const Nearby* surfaces = nullptr;
    WideTree level;  ///< floors and ceilings, which most sonars cannot hear
    WideTree others;
};

using Hits = boost::container::small_vector<Hit, 4>;

class SurfaceIndex {
public:
    using GlassTest = std::function<bool(EntityId owner, std::uint32_t part)>;

    /// `instruction_set` is the widest that Embree may use, such as "sse2". If empty, the processor's widest.
    /// `room` is a box that it covers even where it has no surfaces.
    SurfaceIndex(Nearby surfaces, const GlassTest& is_glass, const std::string& instruction_set,
                 const Bounds& room = {});

    /// Lists `more` after the triangles of `base`, whose tree it shares. They lie in the sphere around its room.
    SurfaceIndex(const SurfaceIndex& base, Nearby more, const GlassTest& is_glass);

    /// Without those of a base.
    const Nearby& surfaces() const;

    /// The first surface along a unit direction. Its distance is infinity if there is none within `range`.
    Hit trace(const Vec3& origin, const Vec3& direction, double range, Ray ray) const;

    /// The distances that `trace` gives for light along many directions. Faster, if neighbours lie close together.
    void shine(const Vec3& origin, std::span<const Vec3> directions, double range, std::span<double> distances) const;

    /// All that a ray meets at some distance, where several surfaces may be flush, in the order listed.
    Hits hits_at(const Vec3& origin, const Vec3& direction, double distance, Ray ray) const;

    /// Appends all that reaches into a ball, and perhaps a little more, in the order listed.
    void collect(const Vec3& centre, double radius, Nearby& found) const;

    /// Of its own surfaces, and of its base's or null. They are built when first asked for, by any thread.
    std::array<const SurfaceTrees*, 2> trees() const;

private:
    struct Scene;
    std::shared_ptr<const Scene> scene_;
};

}  // namespace simrob::host

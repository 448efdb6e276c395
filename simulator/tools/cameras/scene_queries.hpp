// Asks core/geometry what blocks a line of sight, and what lies under the pointer.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "core/geometry/surface_index.hpp"
#include "core/people/situation.hpp"

namespace simrob::host::viewer {

struct EntityHit {
    Entity entity;
    double fraction = 1;  ///< of the line's length
};

/// The fraction of the way from `from` to `to` before it meets a solid's surface, from either side; 1 if it does not.
double free_fraction(const Vec3& from, const Vec3& to, const PlacedShape& solid);

class SceneQueries {
public:
    explicit SceneQueries(const World& world) { follow(world); }
    /// Call when its objects have changed.
    void follow(const World& world);

    const Bounds& bounds() const { return bounds_; }

    /// The fraction of the way from `from` to `to` that is free of fixed, opaque surfaces; 1 if all of it is.
    double free_fraction(const Vec3& from, const Vec3& to) const;

    /// The first opaque object or robot that `counts`, where they are now. A robot is the box around it.
    std::optional<EntityHit> first_hit(const Vec3& from, const Vec3& to, const Situation& situation,
                                       const std::function<bool(Entity)>& counts) const;

private:
    struct Body {
        Geom geom;
        bool moves = false;
        std::vector<bool> is_clear;  ///< for each part
    };

    const SurfaceIndex& index_of(const Body& body) const;
    double fraction_before(const Body& body, const Pose& pose, const Vec3& from, const Vec3& to) const;

    Bounds bounds_;
    std::vector<Body> bodies_;  ///< as World::objects
    /// By mesh and clear parts, made when first needed. Each is in its mesh's own frame and unit, so that moving or
    /// resizing an object rebuilds nothing.
    mutable std::map<std::shared_ptr<const Mesh>, std::map<std::vector<bool>, SurfaceIndex>> indices_;
};

}  // namespace simrob::host::viewer

// The world as an eye needs it: what blocks a line of sight, and what lies under the pointer.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "core/people/situation.hpp"

namespace simrob::host::viewer {

/// Where a line of sight ends.
struct Strike {
    Entity entity;
    double fraction = 1;  ///< of the line's length
};

class SightLines {
public:
    explicit SightLines(const World& world) { follow(world); }
    /// Call when its objects have changed.
    void follow(const World& world);

    const Bounds& bounds() const { return bounds_; }

    /// The fraction of the way from `from` to `to` that is free of fixed, opaque surfaces; 1 if all of it is.
    double free_fraction(const Vec3& from, const Vec3& to) const;

    /// The first opaque object or robot that `counts`, where they are now. A robot is the box around it.
    std::optional<Strike> strike(const Vec3& from, const Vec3& to, const Situation& situation,
                                 const std::function<bool(Entity)>& counts) const;

    /// As `free_fraction`, for one solid.
    double free_fraction(const Vec3& from, const Vec3& to, const PlacedShape& solid) const;

private:
    /// A run of neighbouring triangles of one part, so that most are skipped with one test. In its mesh's frame.
    struct Patch {
        std::size_t part = 0;
        Bounds bounds;
        std::vector<std::array<Vec3, 3>> triangles;
    };

    struct Body {
        Geom geom;
        bool moves = false;
        std::vector<bool> is_clear;  ///< for each part; empty if all are opaque
    };

    const std::vector<Patch>& patches_of(const Geom& geom) const;
    double free_fraction(const Vec3& from, const Vec3& to, const Body& body, const Pose& pose) const;

    Bounds bounds_;
    std::vector<Body> bodies_;  ///< as World::objects
    /// Made when they are first needed. The mesh is kept, so that its address is never another's.
    mutable std::map<const Mesh*, std::pair<std::shared_ptr<const Mesh>, std::vector<Patch>>> patches_;
};

}  // namespace simrob::host::viewer

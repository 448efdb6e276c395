// The world as the camera needs it: how big it is, and what blocks a line of sight.
#pragma once

#include <vector>

#include "model/world.hpp"

namespace simrob::viewer {

class Scenery {
public:
    explicit Scenery(const World& world);

    const Bounds& bounds() const { return bounds_; }

    /// The fraction of the way from `from` to `to` that is free of fixed, opaque surfaces; 1 if all of it is.
    double free_fraction(const Vec3& from, const Vec3& to) const;

private:
    /// A run of neighbouring triangles, so that most are skipped with one test.
    struct Patch {
        Bounds bounds;
        std::vector<std::array<Vec3, 3>> triangles;
    };

    void add(const MeshPart& part, const Vec3& scale, const Pose& pose);

    Bounds bounds_;
    std::vector<Patch> patches_;
};

}  // namespace simrob::viewer

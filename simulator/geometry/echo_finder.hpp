// The nearest surface that a cone of sound reaches and that faces it squarely enough to echo.
//
// On a flat surface the nearest point is also the one struck most squarely, so each triangle offers one candidate.
// Candidates are taken nearest first. One that is hidden has the shadow cut out of its triangle, and what is left
// offers new candidates. Nothing is sampled, so nothing thin can be missed.
#pragma once

#include <span>
#include <vector>

#include "geometry/cone.hpp"
#include "geometry/scenery.hpp"

namespace simrob {

struct Pulse {
    Vec3 origin;
    Vec3 axis;
    double half_angle = 0;
    double range = 0;
    double max_incidence = 0;  ///< from the surface's normal
};

/// Keeps its working memory from one pulse to the next.
class EchoFinder {
public:
    /// The distance to the nearest echo, or infinity. `shapes` are the things that move.
    double find(const Pulse& pulse, const Scenery& scenery, std::span<const OwnedShape> shapes);

private:
    // All coordinates are relative to the pulse's origin, and normals point away from it.
    struct Surface {
        Triangle triangle;
        Vec3 normal;
        double distance;
    };
    struct Candidate {
        Polygon piece;
        Vec3 normal;
        Vec3 point;
        double distance;
    };

    void gather(const Pulse& pulse, const Cone& cone, double from, double to, const Scenery& scenery);
    void add_shape(const Pulse& pulse, const Cone& cone, const OwnedShape& shape, double from, double to);
    void add_facets(const Pulse& pulse, const Cone& cone, std::span<const Facet> facets, double from, double to);
    void offer(Polygon piece, const Vec3& normal, const Vec3& point);
    const Surface* what_hides(const Candidate& candidate) const;
    void offer_unshadowed(const Cone& cone, const Candidate& candidate, const Surface& blocker);

    double least_cos_incidence_ = 0;
    std::vector<Surface> surfaces_;      ///< all in the cone so far, echoing or not
    std::vector<Candidate> candidates_;  ///< a heap, nearest on top
    Nearby nearby_;
    std::vector<Facet> shape_facets_;
};

}  // namespace simrob

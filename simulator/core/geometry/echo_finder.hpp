// The nearest surface that a cone of sound reaches and that faces it squarely enough to echo.
//
// On a flat surface the nearest point is also the one struck most squarely, so each triangle offers one candidate.
// Candidates are taken nearest first. One that is hidden has the shadow cut out of its triangle, and what is left
// offers new candidates. Nothing is sampled, so nothing thin can be missed.
#pragma once

#include <span>
#include <vector>

#include "core/geometry/cone.hpp"
#include "core/geometry/static_geometry.hpp"

namespace simrob::host {

struct Pulse {
    Vec3 origin = Vec3::Zero();
    Vec3 axis = Vec3::UnitX();
    double half_angle = 0;
    double range = 0;
    /// How far from its normal a surface may be struck and still echo, when it is fully rough and when it is smooth.
    double max_incidence = 0;
    double smooth_incidence = max_incidence;
    double edge_range = 0;  ///< sharp edges echo within this distance, however their faces are turned

    double max_incidence_on(const Surface& surface) const {
        return std::lerp(smooth_incidence, max_incidence, surface.roughness);
    }
};

/// Keeps its working memory from one pulse to the next.
class EchoFinder {
public:
    /// The distance to the nearest echo, or infinity. `shapes` are the things that move.
    double find(const Pulse& pulse, const StaticGeometry& geometry, std::span<const OwnedShape> shapes);
    /// Where the last one that was found came from.
    const Vec3& echo() const { return echo_; }

private:
    // All coordinates are relative to the pulse's origin, and normals point away from it.
    struct Face {
        Triangle triangle;
        Vec3 normal;
        double least_distance;  ///< a cheap lower bound
        double least_cos_incidence;
    };
    struct Candidate {
        Polygon piece;
        std::size_t face;
        Vec3 point;
        double distance;
    };
    /// The part of the cone between two distances from its apex.
    struct Slice {
        const Pulse& pulse;
        const Cone& cone;
        const StaticGeometry& geometry;
        double from;
        double to;
    };

    void gather(const Slice& slice, std::span<const OwnedShape> shapes);
    void add_facets(const Slice& slice);
    double search(const Slice& slice);
    void offer(const Slice& slice, Polygon piece, std::size_t face, double beyond, double within);
    bool is_sharp_edge(const Slice& slice, const Vec3& point);
    const Face* what_hides(const Candidate& candidate) const;
    void offer_unshadowed(const Slice& slice, const Candidate& candidate, const Face& blocker);

    Vec3 echo_ = Vec3::Zero();
    double least_cos_incidence_ = 0;
    double least_cos_facing_ = 0;  ///< of the angle between the axis and a normal that could echo
    std::vector<Face> faces_;      ///< all in the cone so far, echoing or not
    /// Those of the current slice that could echo, by least distance and index.
    std::vector<std::pair<double, std::size_t>> unexamined_;
    std::vector<Candidate> candidates_;  ///< a heap, nearest on top
    Nearby nearby_;
    std::vector<Facet> of_shapes_;  ///< those of the current slice that the static geometry cannot look up
    Nearby touching_;
};

}  // namespace simrob::host

// The nearest surface that a cone of sound reaches and that faces it squarely enough to echo.
//
// On a flat surface the nearest point is also the one struck most squarely, so each triangle offers one candidate.
// Boxes of a tree, triangles and candidates are all taken nearest first, so little beyond the echo is looked at.
// A candidate that is hidden has the shadow cut out of its triangle, and what is left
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
        double least_distance = 0;  ///< a cheap lower bound
        double least_cos_incidence = 0;
    };
    struct Candidate {
        Polygon piece;
        std::size_t face;
        Vec3 point;
        bool needs_edge;  ///< it is struck at too great a slant to echo otherwise
    };
    /// A tree of fixed surfaces or of a moving mesh, with the pulse in the tree's frame.
    struct Source {
        const Nearby* surfaces;
        const WideTree* tree;
        const OwnedShape* shape;  ///< null for what is fixed
        Vec3 origin;
        WideTree::Origin in_tree;
        Eigen::Array<float, 4, 3> pyramid;  ///< as Cone::pyramid
        double range_below;                 ///< within which it can hear what is there
        double range_above;
    };
    /// Something that has yet to be looked at, with the least distance of any echo from it.
    struct Lead {
        enum class Kind : std::uint8_t { node, shape, face, candidate };

        double distance;
        std::uint32_t index;
        std::uint32_t source : 24;  ///< of a node
        Kind kind;
    };

    void follow(const Lead& lead);
    void add_lead(Lead::Kind kind, double distance, std::size_t index, std::size_t source = 0);
    void add_sources(const SurfaceIndex& index, const OwnedShape* shape);
    void open_node(std::size_t source, std::size_t index);
    void add_item(const Source& source, std::uint32_t place);
    void add_shape(const OwnedShape& shape);
    void open_shape(const OwnedShape& shape);
    Triangle triangle_of(const Source& source, std::uint32_t place) const;
    void add_face(const Triangle& triangle, EntityId owner, std::uint32_t part, bool is_loose);
    void offer(Polygon piece, std::size_t face);
    bool is_sharp_edge(const Vec3& point);
    std::optional<Face> what_hides(const Candidate& candidate) const;
    void offer_unshadowed(const Candidate& candidate, const Face& blocker);

    // Of the pulse at hand.
    const Pulse* pulse_ = nullptr;
    const StaticGeometry* geometry_ = nullptr;
    Vec2 angles_{-1, -1};  ///< its half angle and greatest incidence, which the next pulse usually shares
    Cone cone_{Vec3::UnitX(), 0};
    double least_cos_incidence_ = 0;
    double least_cos_facing_ = 0;  ///< of the angle between the axis and a normal that could echo
    Vec3 echo_ = Vec3::Zero();

    std::vector<Lead> leads_;  ///< a heap, nearest on top
    std::vector<Source> sources_;
    std::vector<const OwnedShape*> shapes_;
    std::vector<Face> faces_;          ///< those that could echo, and all loose ones
    std::vector<std::size_t> loose_;   ///< the faces that are in no tree: of the ground and of solids
    std::vector<Facet> loose_facets_;  ///< those of the solids, in the cone or not
    std::vector<Candidate> candidates_;
    Nearby touching_;
};

}  // namespace simrob::host

#include "geometry/echo_finder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace simrob {
namespace {

// The cone is searched in slices of growing depth, so that a near echo spares the work of looking far.
constexpr double first_slice = 0.8;  // m
constexpr double slice_growth = 1.7;

/// How far into its piece a candidate is tested for being hidden. On the very edge, a box's far face would show.
constexpr double probe_inset = 1e-4;  // m
/// Shadows are cut this much too large, so that no light leaks between two triangles of one wall.
constexpr double shadow_overlap = 1e-7;  // m

/// The half spaces whose intersection is the shadow of a triangle lit from the origin, grown by `margin`.
std::array<HalfSpace, 4> shadow_of(const Triangle& triangle, const Vec3& normal, double margin) {
    const auto& [a, b, c] = triangle.corners;
    const double outward = a.cross(b).dot(c) > 0 ? -1 : 1;
    return {{{outward * a.cross(b).normalized(), margin},
             {outward * b.cross(c).normalized(), margin},
             {outward * c.cross(a).normalized(), margin},
             {-normal, margin - normal.dot(a)}}};
}

}  // namespace

double EchoFinder::find(const Pulse& pulse, const Scenery& scenery, std::span<const OwnedShape> shapes) {
    const Cone cone(pulse.axis, pulse.half_angle);
    least_cos_incidence_ = std::cos(pulse.max_incidence);
    surfaces_.clear();
    candidates_.clear();
    for (const OwnedShape& shape : shapes) {
        add_shape(pulse, cone, shape, 0, pulse.range);
    }

    double gathered = 0;
    for (double depth = std::min(first_slice, pulse.range);; depth = std::min(depth * slice_growth, pulse.range)) {
        // A little beyond the slice, for whatever hides a candidate at its very end.
        const double reach = depth + 2 * probe_inset;
        gather(pulse, cone, std::exchange(gathered, reach), reach, scenery);
        while (!candidates_.empty() && candidates_.front().distance <= depth) {
            std::ranges::pop_heap(candidates_, std::greater(), &Candidate::distance);
            const Candidate nearest = std::move(candidates_.back());
            candidates_.pop_back();
            const Surface* blocker = what_hides(nearest);
            if (blocker == nullptr) return nearest.distance;
            offer_unshadowed(cone, nearest, *blocker);
        }
        if (depth >= pulse.range) return infinity;
    }
}

void EchoFinder::gather(const Pulse& pulse, const Cone& cone, double from, double to, const Scenery& scenery) {
    // The smallest ball around the slice has its centre on the axis.
    const double cos_half = cone.cos_half_angle();
    const double centre = std::min((from + to) / (2 * cos_half), to * cos_half);
    const auto to_rim = [&](double depth) {
        return std::sqrt(depth * depth + centre * (centre - 2 * depth * cos_half));
    };
    scenery.collect(pulse.origin + centre * pulse.axis, std::max(to_rim(from), to_rim(to)), nearby_);
    add_facets(pulse, cone, nearby_.facets, from, to);
    for (const OwnedShape& shape : nearby_.curved) {
        add_shape(pulse, cone, shape, from, to);
    }
}

void EchoFinder::add_shape(const Pulse& pulse, const Cone& cone, const OwnedShape& shape, double from, double to) {
    const Vec3 centre = shape.solid.pose.position - pulse.origin;
    const double radius = shape.solid.shape.half_size.norm();
    if (centre.norm() - radius > to || !cone.may_reach(centre, radius)) return;
    shape_facets_.clear();
    append_facets(shape, pulse.origin, pulse.axis, shape_facets_);
    add_facets(pulse, cone, shape_facets_, from, to);
}

void EchoFinder::add_facets(const Pulse& pulse, const Cone& cone, std::span<const Facet> facets, double from,
                            double to) {
    for (const Facet& facet : facets) {
        const auto& [a, b, c] = facet.triangle.corners;
        const Triangle triangle{{a - pulse.origin, b - pulse.origin, c - pulse.origin}};
        if (!cone.may_reach(triangle.corners)) continue;
        Vec3 normal = triangle.area_normal().normalized();
        const double plane_distance = normal.dot(triangle.corners[0]);
        if (std::abs(plane_distance) < shadow_overlap) continue;  // seen edge on
        if (plane_distance < 0) normal = -normal;

        const std::optional<Vec3> point = cone.nearest_point(triangle.corners, normal);
        if (!point || point->norm() <= from || point->norm() > to) continue;
        surfaces_.push_back({triangle, normal, point->norm()});
        offer({triangle.corners.begin(), triangle.corners.end()}, normal, *point);
    }
}

void EchoFinder::offer(Polygon piece, const Vec3& normal, const Vec3& point) {
    if (normal.dot(point) < least_cos_incidence_ * point.norm()) return;
    candidates_.push_back({std::move(piece), normal, point, point.norm()});
    std::ranges::push_heap(candidates_, std::greater(), &Candidate::distance);
}

const EchoFinder::Surface* EchoFinder::what_hides(const Candidate& candidate) const {
    Vec3 inward = -candidate.point;
    for (const Vec3& corner : candidate.piece) {
        inward += corner / static_cast<double>(candidate.piece.size());
    }
    const Vec3 probe = candidate.point + inward * std::min(1.0, probe_inset / inward.norm());

    constexpr double rounding = 1e-10;  // m
    for (const Surface& surface : surfaces_) {
        if (surface.distance > candidate.distance + probe_inset) continue;
        if (surface.normal.dot(probe - surface.triangle.corners[0]) < rounding) continue;
        const auto shadow = shadow_of(surface.triangle, surface.normal, rounding);
        if (std::ranges::all_of(shadow, [&](const HalfSpace& side) { return side.excess(probe) <= 0; }))
            return &surface;
    }
    return nullptr;
}

void EchoFinder::offer_unshadowed(const Cone& cone, const Candidate& candidate, const Surface& blocker) {
    Polygon rest = candidate.piece;
    for (const HalfSpace& side : shadow_of(blocker.triangle, blocker.normal, shadow_overlap)) {
        Polygon lit = clip(rest, side.opposite());
        rest = clip(rest, side);
        if (lit.size() < 3) continue;
        if (const auto point = cone.nearest_point({lit.data(), lit.size()}, candidate.normal)) {
            offer(std::move(lit), candidate.normal, *point);
        }
    }
}

}  // namespace simrob

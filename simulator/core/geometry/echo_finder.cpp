#include "core/geometry/echo_finder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/geometry/rigid_mesh.hpp"

namespace simrob::host {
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

/// A quick test that spares most triangles the square roots of `shadow_of`.
bool is_far_from_shadow(const Triangle& triangle, const Vec3& point) {
    constexpr double far = 1e-6;  // m
    const auto& [a, b, c] = triangle.corners;
    const double outward = a.cross(b).dot(c) > 0 ? -1 : 1;
    const auto is_beyond = [&](const Vec3& side) {
        const double excess = outward * side.dot(point);
        return excess > 0 && excess * excess > far * far * side.squaredNorm();
    };
    return is_beyond(a.cross(b)) || is_beyond(b.cross(c)) || is_beyond(c.cross(a));
}

}  // namespace

double EchoFinder::find(const Pulse& pulse, const StaticGeometry& geometry, std::span<const OwnedShape> shapes) {
    const Cone cone(pulse.axis, pulse.half_angle);
    least_cos_incidence_ = std::cos(pulse.max_incidence);
    least_cos_facing_ = pulse.edge_range > 0 ? -1 : std::cos(pulse.max_incidence + pulse.half_angle) - 1e-9;
    faces_.clear();
    candidates_.clear();
    for (Slice slice{pulse, cone, geometry, 0, 0}; slice.to < pulse.range; slice.from = slice.to) {
        slice.to = std::min(std::max(first_slice, slice.to * slice_growth), pulse.range);
        gather(slice, shapes);
        if (const double distance = search(slice); distance < infinity) return distance;
    }
    return infinity;
}

void EchoFinder::gather(const Slice& slice, std::span<const OwnedShape> shapes) {
    // The smallest ball around the slice has its centre on the axis.
    const Pulse& pulse = slice.pulse;
    const double cos_half = slice.cone.cos_half_angle();
    const double centre = std::min((slice.from + slice.to) / (2 * cos_half), slice.to * cos_half);
    const auto to_rim = [&](double depth) {
        return std::sqrt(depth * depth + centre * (centre - 2 * depth * cos_half));
    };
    const Vec3 ball_centre = pulse.origin + centre * pulse.axis;
    const double ball_radius = std::max(to_rim(slice.from), to_rim(slice.to)) + probe_inset;
    slice.geometry.collect(ball_centre, ball_radius, nearby_, &slice.cone, pulse.origin);
    const std::size_t of_fixed = nearby_.facets.size();
    for (const std::span<const OwnedShape> group : {std::span<const OwnedShape>(nearby_.curved), shapes}) {
        for (const OwnedShape& shape : group) {
            const Vec3 middle = shape.solid.pose.position - pulse.origin;
            const double radius = shape.solid.shape.half_size.norm();
            const bool in_slice = middle.norm() - radius <= slice.to && middle.norm() + radius >= slice.from;
            if (!in_slice || !slice.cone.may_reach(middle, radius)) continue;
            if (shape.mesh != nullptr) {
                shape.mesh->collect(shape, ball_centre, ball_radius, nearby_.facets);
            } else {
                append_facets(shape, pulse.origin, pulse.axis, nearby_.facets);
            }
        }
    }
    if (pulse.edge_range > 0)
        of_shapes_.assign(nearby_.facets.begin() + static_cast<std::ptrdiff_t>(of_fixed), nearby_.facets.end());
    unexamined_.clear();
    add_facets(slice);
    std::ranges::sort(unexamined_, std::greater());
}

void EchoFinder::add_facets(const Slice& slice) {
    const Vec3& origin = slice.pulse.origin;
    for (const Facet& facet : nearby_.facets) {
        const auto& [a, b, c] = facet.triangle.corners;
        const Triangle triangle{{a - origin, b - origin, c - origin}};
        if (!slice.cone.may_reach(triangle)) continue;
        Vec3 normal = triangle.area_normal().normalized();
        const double plane_distance = normal.dot(triangle.corners[0]);
        const double least_distance =
            std::max(std::abs(plane_distance), triangle.bounds().exteriorDistance(Vec3::Zero()));
        const bool is_edge_on = std::abs(plane_distance) < shadow_overlap;
        if (is_edge_on || least_distance > slice.to + probe_inset) continue;
        if (plane_distance < 0) normal = -normal;
        if (normal.dot(slice.pulse.axis) >= least_cos_facing_) unexamined_.emplace_back(least_distance, faces_.size());
        const double incidence = slice.pulse.max_incidence_on(slice.geometry.surface(facet.owner, facet.part));
        faces_.push_back({triangle, normal, least_distance,
                          incidence == slice.pulse.max_incidence ? least_cos_incidence_ : std::cos(incidence)});
    }
}

double EchoFinder::search(const Slice& slice) {
    while (true) {
        const double nearest_so_far = candidates_.empty() ? infinity : candidates_.front().distance;
        if (!unexamined_.empty() && unexamined_.back().first < nearest_so_far) {
            // A triangle that spans several slices is offered in the one that holds its nearest point.
            const std::size_t face = unexamined_.back().second;
            unexamined_.pop_back();
            const auto& corners = faces_[face].triangle.corners;
            offer(slice, {corners.begin(), corners.end()}, face, slice.from, slice.to);
            continue;
        }
        if (nearest_so_far > slice.to) return infinity;
        std::ranges::pop_heap(candidates_, std::greater(), &Candidate::distance);
        const Candidate nearest = std::move(candidates_.back());
        candidates_.pop_back();
        const Face* blocker = what_hides(nearest);
        if (blocker == nullptr) {
            echo_ = slice.pulse.origin + nearest.point;
            return nearest.distance;
        }
        offer_unshadowed(slice, nearest, *blocker);
    }
}

void EchoFinder::offer(const Slice& slice, Polygon piece, std::size_t face, double beyond, double within) {
    const Vec3& normal = faces_[face].normal;
    const std::optional<Vec3> point = slice.cone.nearest_point({piece.data(), piece.size()}, normal);
    if (!point) return;
    const double distance = point->norm();
    if (distance <= beyond || distance > within) return;
    const bool is_square_on = normal.dot(*point) >= faces_[face].least_cos_incidence * distance - edge_tolerance;
    if (!is_square_on && !(distance <= slice.pulse.edge_range + edge_tolerance && is_sharp_edge(slice, *point))) return;
    candidates_.push_back({std::move(piece), face, *point, distance});
    std::ranges::push_heap(candidates_, std::greater(), &Candidate::distance);
}

/// On a seam in a flat wall, or where the cone or a shadow cuts one, some face leads from the point to a nearer one.
bool EchoFinder::is_sharp_edge(const Slice& slice, const Vec3& point) {
    constexpr double touching = 1e-5;  // m
    const Vec3& origin = slice.pulse.origin;
    const Vec3 place = origin + point;
    const auto leads_nearer = [&](const Facet& facet) {
        const Triangle& triangle = facet.triangle;
        return triangle.bounds().exteriorDistance(place) < touching &&
               (triangle.closest_point(place) - place).norm() < touching &&
               (triangle.closest_point(origin) - origin).norm() < point.norm() - 1e-9;
    };
    if (std::ranges::any_of(of_shapes_, leads_nearer)) return false;
    slice.geometry.collect(place, touching, touching_);
    return std::ranges::none_of(touching_.facets, leads_nearer);
}

const EchoFinder::Face* EchoFinder::what_hides(const Candidate& candidate) const {
    Vec3 inward = -candidate.point;
    for (const Vec3& corner : candidate.piece) {
        inward += corner / static_cast<double>(candidate.piece.size());
    }
    const Vec3 probe = candidate.point + inward * std::min(1.0, probe_inset / inward.norm());

    constexpr double rounding = 1e-10;  // m
    for (const Face& face : faces_) {
        if (face.least_distance > candidate.distance + probe_inset) continue;
        if (face.normal.dot(probe - face.triangle.corners[0]) < rounding) continue;
        if (is_far_from_shadow(face.triangle, probe)) continue;
        const auto shadow = shadow_of(face.triangle, face.normal, rounding);
        if (std::ranges::all_of(shadow, [&](const HalfSpace& side) { return side.excess(probe) <= 0; })) return &face;
    }
    return nullptr;
}

void EchoFinder::offer_unshadowed(const Slice& slice, const Candidate& candidate, const Face& blocker) {
    Polygon rest = candidate.piece;
    for (const HalfSpace& side : shadow_of(blocker.triangle, blocker.normal, shadow_overlap)) {
        Polygon lit = clip(rest, side.opposite());
        rest = clip(rest, side);
        if (lit.size() >= 3) offer(slice, std::move(lit), candidate.face, 0, slice.pulse.range);
    }
}

}  // namespace simrob::host

#include "core/geometry/echo_finder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/geometry/rigid_mesh.hpp"

namespace simrob::host {
namespace {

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

/// A unit vector away from the origin. Nothing if the triangle is seen edge on.
std::optional<Vec3> far_normal(const Triangle& triangle) {
    const Vec3 normal = triangle.area_normal().normalized();
    const double plane_distance = normal.dot(triangle.corners[0]);
    if (std::abs(plane_distance) < shadow_overlap) return std::nullopt;
    return std::copysign(1, plane_distance) * normal;
}

bool is_in_shadow(const Triangle& triangle, const Vec3& normal, const Vec3& point) {
    constexpr double rounding = 1e-10;  // m
    return normal.dot(point - triangle.corners[0]) >= rounding && !is_far_from_shadow(triangle, point) &&
           std::ranges::all_of(shadow_of(triangle, normal, rounding),
                               [&](const HalfSpace& side) { return side.excess(point) <= 0; });
}

/// Of four boxes. Positive for one that lies wholly outside a pyramid with its apex at `origin`.
WideTree::Lanes heights_above(const Eigen::Array<float, 4, 3>& pyramid, const WideTree::Origin& origin,
                              const WideTree::Node& node) {
    const std::array offset{origin.offset(node, 0), origin.offset(node, 1), origin.offset(node, 2)};
    const auto above = [&](int side) -> WideTree::Lanes {
        const auto part = [&](int axis) -> WideTree::Lanes {
            return pyramid(side, axis) * offset[axis] - std::abs(pyramid(side, axis)) * node.half_size[axis];
        };
        return part(0) + part(1) + part(2);
    };
    return above(0).max(above(1)).max(above(2).max(above(3))) - 2 * origin.slack;
}

constexpr auto is_farther = [](const auto& one, const auto& other) { return one.distance > other.distance; };

}  // namespace

double EchoFinder::find(const Pulse& pulse, const StaticGeometry& geometry, std::span<const OwnedShape> shapes) {
    pulse_ = &pulse;
    geometry_ = &geometry;
    if (const Vec2 angles(pulse.half_angle, pulse.max_incidence); std::exchange(angles_, angles) != angles) {
        cone_ = Cone(pulse.axis, pulse.half_angle);
        least_cos_incidence_ = std::cos(pulse.max_incidence);
        least_cos_facing_ = std::cos(std::min(pulse.max_incidence + pulse.half_angle, pi)) - 1e-9;
    }
    cone_ = cone_.aimed(pulse.axis);
    const auto clear = [](auto&... lists) { (lists.clear(), ...); };
    clear(leads_, sources_, shapes_, faces_, loose_, loose_facets_, candidates_);

    if (geometry.has_ground())
        add_face(ground_patch({0, 0, 0}, pulse.range + 1).placed({{0, 0, -pulse.origin.z()}}), geometry.ground_id(), 0,
                 true);
    add_sources(geometry.objects(), nullptr);
    for (const OwnedShape& shape : shapes) {
        add_shape(shape);
    }
    while (!leads_.empty()) {
        std::ranges::pop_heap(leads_, is_farther);
        const Lead lead = leads_.back();
        leads_.pop_back();
        if (lead.kind != Lead::Kind::candidate) {
            follow(lead);
            continue;
        }
        const Candidate nearest = std::move(candidates_[lead.index]);
        if (nearest.needs_edge && !is_sharp_edge(nearest.point)) continue;
        const std::optional<Face> blocker = what_hides(nearest);
        if (!blocker) {
            echo_ = pulse.origin + nearest.point;
            return lead.distance;
        }
        offer_unshadowed(nearest, *blocker);
    }
    return infinity;
}

void EchoFinder::follow(const Lead& lead) {
    if (lead.kind == Lead::Kind::node) return open_node(lead.source, lead.index);
    if (lead.kind == Lead::Kind::shape) return open_shape(*shapes_[lead.index]);
    const auto& corners = faces_[lead.index].triangle.corners;
    offer({corners.begin(), corners.end()}, lead.index);
}

void EchoFinder::add_lead(Lead::Kind kind, double distance, std::size_t index, std::size_t source) {
    if (distance > pulse_->range) return;
    leads_.push_back(
        {distance, static_cast<std::uint32_t>(index), static_cast<std::uint32_t>(source) & 0xFFFFFFU, kind});
    std::ranges::push_heap(leads_, is_farther);
}

void EchoFinder::add_sources(const SurfaceIndex& index, const OwnedShape* shape) {
    const Vec3 origin = shape != nullptr ? shape->solid.pose.to_local(pulse_->origin) : pulse_->origin;
    const Cone cone = shape != nullptr ? cone_.aimed(shape->solid.pose.turn_to_local(pulse_->axis)) : cone_;
    const auto add = [&](const Nearby* surfaces, const WideTree& tree, double range_below, double range_above) {
        if (tree.nodes().empty()) return;
        sources_.push_back({surfaces, &tree, shape, origin, tree.origin_at(origin), cone.pyramid().cast<float>(),
                            range_below, range_above});
        if (std::max(range_below, range_above) > 0) add_lead(Lead::Kind::node, -infinity, 0, sources_.size() - 1);
    };
    const auto range_at = [&](double cos_facing) {
        return cos_facing >= least_cos_facing_ ? infinity : pulse_->edge_range > 0 ? pulse_->edge_range : -infinity;
    };
    for (const SurfaceTrees* trees : index.trees()) {
        if (trees == nullptr) continue;
        add(trees->surfaces, trees->others, infinity, infinity);
        add(trees->surfaces, trees->level, range_at(-cone.axis().z()), range_at(cone.axis().z()));
    }
}

void EchoFinder::open_node(std::size_t source, std::size_t index) {
    const Source& from = sources_[source];
    const WideTree::Node& node = from.tree->nodes()[index];
    const WideTree::Origin& origin = from.in_tree;
    const WideTree::Lanes heights = heights_above(from.pyramid, origin, node);
    const auto squared_gap = [&](int axis) -> WideTree::Lanes { return origin.gap(node, axis).max(0).square(); };
    const WideTree::Lanes squared_distances = squared_gap(0) + squared_gap(1) + squared_gap(2);
    for (int lane = 0; lane < node.count; ++lane) {
        if (heights[lane] > 0) continue;
        // A little short, so that all that can hide a candidate comes before it.
        const double distance = std::sqrt(squared_distances[lane]) - probe_inset;
        const float rise = node.centre[2][lane] - origin.at.z();
        const float half_height = node.half_size[2][lane] + origin.slack;
        const bool is_heard = (distance <= from.range_below && rise < half_height) ||
                              (distance <= from.range_above && rise > -half_height);
        if (!is_heard || distance > pulse_->range) continue;
        if (node.has_item(lane)) {
            add_item(from, node.child[lane]);
        } else {
            add_lead(Lead::Kind::node, distance, node.child[lane], source);
        }
    }
}

void EchoFinder::add_item(const Source& source, std::uint32_t place) {
    const std::vector<Facet>& facets = source.surfaces->facets;
    if (place >= facets.size()) {
        add_shape(source.surfaces->curved[place - facets.size()]);
    } else if (const OwnedShape* shape = source.shape) {
        add_face(triangle_of(source, place), shape->owner, shape->part + facets[place].part, false);
    } else {
        add_face(triangle_of(source, place), facets[place].owner, facets[place].part, false);
    }
}

void EchoFinder::add_shape(const OwnedShape& shape) {
    const Vec3 middle = shape.solid.pose.position - pulse_->origin;
    const Vec3& half_size = shape.solid.shape.half_size;
    if (!cone_.may_reach(middle, half_size.norm())) return;
    const double distance = (shape.solid.pose.turn_to_local(middle).cwiseAbs() - half_size).cwiseMax(0).norm();
    add_lead(Lead::Kind::shape, distance - probe_inset, shapes_.size());
    shapes_.push_back(&shape);
}

void EchoFinder::open_shape(const OwnedShape& shape) {
    if (shape.mesh != nullptr) return add_sources(shape.mesh->index(), &shape);
    const Vec3& origin = pulse_->origin;
    const std::size_t first = loose_facets_.size();
    append_facets(shape, origin, pulse_->axis, loose_facets_);
    for (const Facet& facet : std::span(loose_facets_).subspan(first)) {
        const auto& [a, b, c] = facet.triangle.corners;
        add_face({{a - origin, b - origin, c - origin}}, facet.owner, facet.part, true);
    }
}

Triangle EchoFinder::triangle_of(const Source& source, std::uint32_t place) const {
    const auto& [a, b, c] = source.surfaces->facets[place].triangle.corners;
    const Triangle triangle{{a - source.origin, b - source.origin, c - source.origin}};
    return source.shape != nullptr ? triangle.placed({Vec3::Zero(), source.shape->solid.pose.rotation}) : triangle;
}

void EchoFinder::add_face(const Triangle& triangle, EntityId owner, std::uint32_t part, bool is_loose) {
    if (!cone_.may_reach(triangle)) return;
    const std::optional<Vec3> normal = far_normal(triangle);
    if (!normal) return;
    const bool faces_it = normal->dot(pulse_->axis) >= least_cos_facing_;
    if (!faces_it && !is_loose && pulse_->edge_range == 0) return;
    const double least_distance =
        std::max(normal->dot(triangle.corners[0]), triangle.bounds().exteriorDistance(Vec3::Zero()));
    if (faces_it || least_distance <= pulse_->edge_range + edge_tolerance)
        add_lead(Lead::Kind::face, least_distance - edge_tolerance, faces_.size());
    if (is_loose) loose_.push_back(faces_.size());
    const bool is_plain = pulse_->smooth_incidence == pulse_->max_incidence;
    faces_.push_back(
        {triangle, *normal, least_distance,
         is_plain ? least_cos_incidence_ : std::cos(pulse_->max_incidence_on(geometry_->surface(owner, part)))});
}

void EchoFinder::offer(Polygon piece, std::size_t face) {
    const Vec3& normal = faces_[face].normal;
    const std::optional<Vec3> point = cone_.nearest_point({piece.data(), piece.size()}, normal);
    if (!point) return;
    const double distance = point->norm();
    const bool is_square_on = normal.dot(*point) >= faces_[face].least_cos_incidence * distance - edge_tolerance;
    if (distance == 0 || (!is_square_on && distance > pulse_->edge_range + edge_tolerance)) return;
    add_lead(Lead::Kind::candidate, distance, candidates_.size());
    candidates_.push_back({std::move(piece), face, *point, !is_square_on});
}

/// On a seam in a flat wall, or where the cone or a shadow cuts one, some face leads from the point to a nearer one.
bool EchoFinder::is_sharp_edge(const Vec3& point) {
    constexpr double touching = 1e-5;  // m
    const Vec3& origin = pulse_->origin;
    const Vec3 place = origin + point;
    const auto leads_nearer = [&](const Facet& facet) {
        const Triangle& triangle = facet.triangle;
        return triangle.bounds().squaredExteriorDistance(place) < touching * touching &&
               (triangle.closest_point(place) - place).norm() < touching &&
               (triangle.closest_point(origin) - origin).norm() < point.norm() - 1e-9;
    };
    if (std::ranges::any_of(loose_facets_, leads_nearer)) return false;
    geometry_->collect(place, touching, touching_);
    for (const OwnedShape* shape : shapes_) {
        if (shape->mesh != nullptr) shape->mesh->collect(*shape, place, touching, touching_.facets);
    }
    return std::ranges::none_of(touching_.facets, leads_nearer);
}

std::optional<EchoFinder::Face> EchoFinder::what_hides(const Candidate& candidate) const {
    Vec3 inward = -candidate.point;
    for (const Vec3& corner : candidate.piece) {
        inward += corner / static_cast<double>(candidate.piece.size());
    }
    const Vec3 probe = candidate.point + inward * std::min(1.0, probe_inset / inward.norm());
    const double distance = probe.norm();
    for (const std::size_t index : loose_) {
        const Face& face = faces_[index];
        if (face.least_distance <= distance && is_in_shadow(face.triangle, face.normal, probe)) return face;
    }

    std::optional<Face> blocker;
    for (const Source& source : sources_) {
        const auto hides = [&](std::uint32_t place) {
            if (place >= source.surfaces->facets.size()) return false;
            const Triangle triangle = triangle_of(source, place);
            if (is_far_from_shadow(triangle, probe)) return false;
            const std::optional<Vec3> normal = far_normal(triangle);
            if (normal && is_in_shadow(triangle, *normal, probe)) blocker = Face{triangle, *normal};
            return blocker.has_value();
        };
        const Vec3 way = source.shape != nullptr ? source.shape->solid.pose.turn_to_local(probe) : probe;
        if (source.tree->search_along(source.in_tree, way, hides)) break;
    }
    return blocker;
}

void EchoFinder::offer_unshadowed(const Candidate& candidate, const Face& blocker) {
    Polygon rest = candidate.piece;
    for (const HalfSpace& side : shadow_of(blocker.triangle, blocker.normal, shadow_overlap)) {
        Polygon lit = clip(rest, side.opposite());
        rest = clip(rest, side);
        if (lit.size() >= 3) offer(std::move(lit), candidate.face);
    }
}

}  // namespace simrob::host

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

/// A segment is given by its middle, and the way from there to an end.
bool segment_meets(const BoundsTree::Node& box, const Vec3& middle, const Vec3& arm) {
    const double x = middle.x() - box.centre.x();
    const double y = middle.y() - box.centre.y();
    const double z = middle.z() - box.centre.z();
    const Vec3& half = box.half_size;
    const auto abs = [](double value) { return std::abs(value); };
    return abs(x) <= half.x() + abs(arm.x()) && abs(y) <= half.y() + abs(arm.y()) &&
           abs(z) <= half.z() + abs(arm.z()) &&
           abs(x * arm.y() - y * arm.x()) <= half.x() * abs(arm.y()) + half.y() * abs(arm.x()) &&
           abs(y * arm.z() - z * arm.y()) <= half.y() * abs(arm.z()) + half.z() * abs(arm.y()) &&
           abs(z * arm.x() - x * arm.z()) <= half.z() * abs(arm.x()) + half.x() * abs(arm.z());
}

constexpr auto is_farther = [](const auto& one, const auto& other) { return one.distance > other.distance; };

}  // namespace

double EchoFinder::find(const Pulse& pulse, const StaticGeometry& geometry, std::span<const OwnedShape> shapes) {
    pulse_ = &pulse;
    geometry_ = &geometry;
    cone_ = Cone(pulse.axis, pulse.half_angle);
    least_cos_incidence_ = std::cos(pulse.max_incidence);
    least_cos_facing_ = std::cos(std::min(pulse.max_incidence + pulse.half_angle, pi)) - 1e-9;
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
    const Cone cone =
        shape != nullptr ? Cone(shape->solid.pose.turn_to_local(pulse_->axis), pulse_->half_angle) : cone_;
    for (const SurfaceTrees* trees : index.trees()) {
        for (const bool is_level : {false, true}) {
            if (trees == nullptr || (is_level ? trees->level : trees->others).nodes().empty()) continue;
            const Source& source = sources_.emplace_back(
                Source{trees->surfaces, is_level ? &trees->level : &trees->others, is_level, shape, origin, cone});
            add_lead(Lead::Kind::node, distance_to(source, source.tree->nodes().front()), 0, sources_.size() - 1);
        }
    }
}

/// Infinity if nothing in it can echo. It is short by `probe_inset`, so that all that can hide a candidate comes first.
double EchoFinder::distance_to(const Source& source, const BoundsTree::Node& node) const {
    const Vec3 centre = node.centre - source.origin;
    if (!source.cone.may_reach_box(centre, node.half_size)) return infinity;
    const double distance = (centre.cwiseAbs() - node.half_size).cwiseMax(0).norm() - probe_inset;
    if (!source.is_level || (pulse_->edge_range > 0 && distance <= pulse_->edge_range)) return distance;
    const double rise = source.cone.axis().z();
    const bool hears_ceiling = rise >= least_cos_facing_ && centre.z() + node.half_size.z() > 0;
    const bool hears_floor = -rise >= least_cos_facing_ && centre.z() - node.half_size.z() < 0;
    return hears_ceiling || hears_floor ? distance : infinity;
}

void EchoFinder::open_node(std::size_t source, std::size_t index) {
    const Source& from = sources_[source];
    const std::span<const BoundsTree::Node> nodes = from.tree->nodes();
    while (nodes[index].item_count == 0) {
        const std::size_t first = nodes[index].first;
        const std::array distances{distance_to(from, nodes[first]), distance_to(from, nodes[first + 1])};
        const std::size_t nearer = distances[1] < distances[0] ? 1 : 0;
        add_lead(Lead::Kind::node, distances[1 - nearer], first + 1 - nearer, source);
        index = first + nearer;
        if (distances[nearer] > (leads_.empty() ? pulse_->range : leads_.front().distance))
            return add_lead(Lead::Kind::node, distances[nearer], index, source);
    }
    const std::vector<Facet>& facets = from.surfaces->facets;
    for (const auto& [box, place] : from.tree->items_of(nodes[index])) {
        if (place >= facets.size()) {
            add_shape(from.surfaces->curved[place - facets.size()]);
        } else if (const OwnedShape* shape = from.shape) {
            add_face(triangle_of(from, place), shape->owner, shape->part + facets[place].part, false);
        } else {
            add_face(triangle_of(from, place), facets[place].owner, facets[place].part, false);
        }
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
        const Vec3 arm = (source.shape != nullptr ? source.shape->solid.pose.turn_to_local(probe) : probe) / 2;
        const Vec3 middle = source.origin + arm;
        const auto hides = [&](const BoundsTree::Item& item) {
            if (item.place >= source.surfaces->facets.size()) return false;
            if (!segment_meets({item.box.center(), item.box.sizes().array() / 2 + flush_depth}, middle, arm))
                return false;
            const Triangle triangle = triangle_of(source, item.place);
            if (is_far_from_shadow(triangle, probe)) return false;
            const std::optional<Vec3> normal = far_normal(triangle);
            if (normal && is_in_shadow(triangle, *normal, probe)) blocker = Face{triangle, *normal};
            return blocker.has_value();
        };
        if (source.tree->search([&](const BoundsTree::Node& node) { return segment_meets(node, middle, arm); }, hides))
            break;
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

#include <algorithm>
#include <cmath>
#include <optional>

#include "geometry/contact.hpp"

namespace simrob {
namespace {

constexpr double flush = 1e-4;  // m

/// The part of one triangle that is inside the solid. All in the solid's frame.
struct Patch {
    Polygon polygon;
    HalfSpace behind;  ///< the side of the triangle away from the solid's centre
    HalfSpace face;    ///< the face of the solid that it is pressed into
    Vec3 normal;
    double greatest_depth;
    const Facet* source;

    double depth_at(const Vec3& point) const {
        return std::clamp(face.excess(point) / face.normal.dot(normal), 0.0, greatest_depth);
    }

    /// Whether the solid presses on the triangle's face, rather than on an edge or corner.
    bool is_face_on() const { return normal == behind.normal; }

    bool lies_behind(const Patch& other) const {
        return std::ranges::all_of(polygon, [&](const Vec3& point) { return other.behind.excess(point) < flush; });
    }
};

using Faces = boost::container::small_vector<HalfSpace, 18>;

/// A cylinder becomes a prism with an edge towards `towards`, so that it is exact where it touches and can roll.
Faces faces_of(const Shape& shape, const Vec3& towards) {
    Faces faces;
    for (int axis = shape.kind == Shape::Kind::box ? 0 : 2; axis < 3; ++axis) {
        faces.push_back({Vec3::Unit(axis), shape.half_size[axis]});
        faces.push_back({-Vec3::Unit(axis), shape.half_size[axis]});
    }
    if (shape.kind == Shape::Kind::cylinder) {
        constexpr int sides = 16;
        const Eigen::Rotation2Dd half_step(pi / sides);
        const Eigen::Matrix2d step = (half_step * half_step).toRotationMatrix();
        Vec2 normal = half_step * (towards.head<2>().norm() > 1e-9 ? towards.head<2>().normalized() : Vec2(1, 0));
        for (int side = 0; side < sides; ++side, normal = step * normal) {
            faces.push_back({{normal.x(), normal.y(), 0}, shape.radius() * std::cos(pi / sides)});
        }
    }
    return faces;
}

/// The shape's farthest point along a direction.
Vec3 farthest_along(const Shape& shape, const Vec3& direction) {
    Vec3 point = shape.half_size.cwiseProduct(direction.cwiseSign());
    if (shape.kind == Shape::Kind::cylinder) point.head<2>() = shape.radius() * direction.head<2>().normalized();
    return point;
}

std::optional<Patch> find_patch(const Shape& shape, const Triangle& triangle, const Facet* source) {
    Vec3 normal = triangle.area_normal().normalized();
    if (normal.dot(triangle.corners[0]) > 0) normal = -normal;
    const HalfSpace behind{normal, normal.dot(triangle.corners[0])};
    const Vec3 lowest = farthest_along(shape, -normal);
    const double plane_depth = -behind.excess(lowest);
    if (plane_depth <= 0) return std::nullopt;

    // A tilted cylinder meets a face with the lowest point of its rim, wherever its centre is.
    const bool lowest_is_on_face = (triangle.closest_point(lowest) - lowest).norm() < plane_depth + 1e-9;
    const bool is_shallow = plane_depth < 0.25 * shape.half_size.minCoeff();
    const Vec3 closest = lowest_is_on_face && is_shallow ? lowest : triangle.closest_point(Vec3::Zero());
    const Faces faces = faces_of(shape, closest);
    Polygon polygon(triangle.corners.begin(), triangle.corners.end());
    for (const HalfSpace& face : faces) {
        polygon = clip(polygon, face);
        if (polygon.empty()) return std::nullopt;
    }

    // The shorter way out: along the triangle's normal, or backwards from one of the solid's own faces.
    const auto face_depth = [&](const HalfSpace& face) {
        return -face.excess(*std::ranges::min_element(polygon, {}, [&](const Vec3& p) { return face.excess(p); }));
    };
    const HalfSpace& shallowest = *std::ranges::min_element(faces, {}, face_depth);
    constexpr double preference = 1.05;  // for the triangle's normal, which the prism's facets should not displace
    if (plane_depth <= preference * face_depth(shallowest)) {
        const HalfSpace& facing = *std::ranges::min_element(faces, {}, [&](auto& f) { return f.normal.dot(normal); });
        return Patch{polygon, behind, facing, normal, plane_depth, source};
    }
    const Vec3 radial = Vec3(closest.x(), closest.y(), 0).normalized();
    const bool on_curve = shape.kind == Shape::Kind::cylinder && radial.dot(shallowest.normal) > 0.9;
    return Patch{polygon, behind, shallowest, on_curve ? Vec3(-radial) : Vec3(-shallowest.normal), plane_depth, source};
}

/// The face-on patches that lie in one plane.
using Sheet = std::vector<const Patch*>;

bool are_coplanar(const Patch& a, const Patch& b) {
    return a.behind.normal.dot(b.behind.normal) > 0.9999 && std::abs(a.behind.offset - b.behind.offset) < flush;
}

std::vector<Sheet> group_by_plane(const std::vector<Patch>& patches) {
    std::vector<Sheet> surfaces;
    for (const Patch& patch : patches) {
        if (!patch.is_face_on()) continue;
        const auto home =
            std::ranges::find_if(surfaces, [&](const Sheet& s) { return are_coplanar(*s.front(), patch); });
        (home != surfaces.end() ? *home : surfaces.emplace_back()).push_back(&patch);
    }
    return surfaces;
}

/// Of two faces that each lie behind the other, as on an outside corner, neither is covered.
bool covers(const Sheet& surface, const Patch& patch) {
    if (!patch.lies_behind(*surface.front())) return false;
    if (!patch.is_face_on()) return true;
    return !are_coplanar(*surface.front(), patch) &&
           std::ranges::any_of(surface, [&](const Patch* part) { return !part->lies_behind(patch); });
}

/// Appends the deepest of some contacts with one surface, and those that span the widest area with it.
void append_spread(std::span<const Contact> group, const Pose& pose, std::vector<Contact>& contacts) {
    const Contact& deepest = *std::ranges::max_element(group, {}, &Contact::depth);
    const Contact& farthest =
        *std::ranges::max_element(group, {}, [&](const Contact& c) { return (c.point - deepest.point).squaredNorm(); });
    const Vec3 sideways = deepest.normal.cross(farthest.point - deepest.point);
    const auto [right, left] =
        std::ranges::minmax_element(group, {}, [&](const Contact& c) { return sideways.dot(c.point); });

    constexpr double least_spacing = 1e-3;  // m; closer contacts only trouble the solver
    const auto first = static_cast<std::ptrdiff_t>(contacts.size());
    for (const Contact* chosen : {&deepest, &farthest, &*left, &*right}) {
        const Vec3 point = pose.to_parent(chosen->point);
        const auto crowds = [&](const Contact& kept) { return (kept.point - point).norm() < least_spacing; };
        if (std::any_of(contacts.begin() + first, contacts.end(), crowds)) continue;
        contacts.push_back({point, pose.rotation * chosen->normal, chosen->depth, chosen->other, chosen->part});
    }
}

}  // namespace

void touch_facets(const PlacedShape& solid, std::span<const Facet> facets, std::vector<Contact>& contacts) {
    if (solid.shape.kind == Shape::Kind::sphere) {
        touch_facets(Spheroid{solid.pose, solid.shape.radius(), solid.shape.radius()}, 0, facets, contacts);
        return;
    }
    const Bounds around = solid.bounds();
    std::vector<Patch> patches;
    for (const Facet& facet : facets) {
        if (!around.intersects(facet.triangle.bounds())) continue;
        const Triangle triangle = facet.triangle.in_frame(solid.pose);
        if (!triangle.may_meet({-solid.shape.half_size, solid.shape.half_size})) continue;
        if (auto patch = find_patch(solid.shape, triangle, &facet)) patches.push_back(std::move(*patch));
    }
    if (patches.empty()) return;

    const std::vector<Sheet> surfaces = group_by_plane(patches);
    std::vector<Contact> found;
    for (const Patch& patch : patches) {
        if (std::ranges::any_of(surfaces, [&](const Sheet& surface) { return covers(surface, patch); })) continue;
        for (const Vec3& point : patch.polygon) {
            found.push_back({point, patch.normal, patch.depth_at(point), patch.source->owner, patch.source->part});
        }
    }

    constexpr double same_direction = 0.98;  // cos 11 deg
    for (auto begin = found.begin(); begin != found.end();) {
        const auto end = std::stable_partition(begin, found.end(), [first = *begin](const Contact& contact) {
            return contact.other == first.other && contact.normal.dot(first.normal) > same_direction;
        });
        append_spread({begin, end}, solid.pose, contacts);
        begin = end;
    }
}

}  // namespace simrob

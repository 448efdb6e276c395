#include "core/geometry/manifold.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/gjk.hpp"

namespace simrob::host {
namespace {

struct Axis {
    Vec3 normal = Vec3::UnitZ();  ///< the way out for the first of the two
    double gap = -infinity;       ///< between their shadows on it
    double merit = -infinity;
};

bool has_sphere(const Convex& own, const Convex& other) {
    return own.is(Shape::Kind::sphere) || other.is(Shape::Kind::sphere);
}

/// Looks for the axis along which two convex things are farthest apart, or overlap least.
class AxisSearch {
public:
    AxisSearch(const Convex& own, const Convex& other, const Vec3& travel, const Vec3& inward)
        : own_(own), other_(other), inward_(inward), heading_(travel.norm() > 1e-8 ? travel.normalized() : travel) {}

    const Axis& best() const { return best_; }

    bool is_exposed(const Vec3& normal) const {
        return own_.is_exposed_towards(-normal) && other_.is_exposed_towards(normal);
    }

    void try_faces() {
        for (const Vec3& normal : other_.face_normals()) {
            try_both_ways(normal, 0);
        }
        for (const Vec3& normal : own_.face_normals()) {
            try_both_ways(normal, 1e-6);
        }
    }

    /// Returns whether any is better than the faces'.
    bool try_others() {
        const double earlier = best_.merit;
        for (const Vec3& own_edge : own_.edge_directions()) {
            for (const Vec3& other_edge : other_.edge_directions()) {
                try_direction(own_edge.cross(other_edge));
            }
        }
        try_radii(own_, other_);
        try_radii(other_, own_);
        if (has_free_rim()) {
            // Resting things overlap by micrometres, and a larger inset would round their corners.
            for (const double inset : {5e-5, 5e-4, 5e-3}) {
                const std::optional<Vec3> way = shortest_way(own_, other_, inset);
                if (!way) continue;
                try_direction(*way);
                break;
            }
        }
        if (best_.merit == -infinity) try_direction(Vec3::UnitZ());  // two spheres about one centre
        return best_.merit > earlier;
    }

private:
    /// Where the gaps are alike, an axis that lets them slide past each other is better than one that stops them.
    void try_both_ways(const Vec3& direction, double handicap) {
        const auto [own_least, own_most] = own_.shadow_on(direction);
        const auto [other_least, other_most] = other_.shadow_on(direction);
        for (const double sign : {1, -1}) {
            const double gap =
                (sign > 0 ? own_least - other_most : other_least - own_most) - own_.skin() - other_.skin();
            if (gap <= best_.merit) continue;
            const Vec3 normal = sign * direction;
            const double merit = gap - handicap - seam_height * std::abs(heading_.dot(normal)) -
                                 (is_exposed(normal) ? 0 : 2 * seam_height) - (inward_.dot(normal) < 0 ? 2e-6 : 0);
            if (merit > best_.merit) best_ = {normal, gap, merit};
        }
    }

    void try_direction(const Vec3& vector) {
        if (vector.norm() > 1e-7) try_both_ways(vector.normalized(), 4e-6);
    }

    void try_radii(const Convex& round, const Convex& partner) {
        if (!round.is_round()) return;
        for (const Vec3& target : {partner.closest_point(round.centre()), partner.centre()}) {
            const Vec3 offset = target - round.centre();
            try_direction(round.is(Shape::Kind::sphere) ? offset : offset - round.axis() * round.axis().dot(offset));
        }
    }

    /// Whether a cylinder's rim could touch along an axis that is not among those tried.
    bool has_free_rim() const {
        using Kind = Shape::Kind;
        if (has_sphere(own_, other_)) return false;
        if (own_.is(Kind::cylinder) && other_.is(Kind::cylinder)) return own_.axis().cross(other_.axis()).norm() > 1e-6;
        return own_.is(Kind::cylinder) || other_.is(Kind::cylinder);
    }

    const Convex& own_;
    const Convex& other_;
    Vec3 inward_;
    Vec3 heading_;
    Axis best_;
};

/// The part of a polygon that lies over a face.
Polygon clip_to_face(Polygon polygon, const Polygon& face, const Vec3& normal) {
    const double winding = std::copysign(1, (face[1] - face[0]).cross(face[2] - face[1]).dot(normal));
    for (std::size_t i = 0; i < face.size() && !polygon.empty(); ++i) {
        const Vec3 outward = winding * (face[(i + 1) % face.size()] - face[i]).cross(normal).normalized();
        const HalfSpace inside{outward, outward.dot(face[i]) + edge_tolerance};
        if (std::ranges::any_of(polygon, [&](const Vec3& point) { return inside.excess(point) > 0; }))
            polygon = clip(polygon, inside);
    }
    return polygon;
}

/// Clips with the face of either that is most nearly square to the normal, if its cosine is at least `alignment`.
Manifold clip_faces(const Convex& own, const Convex& other, const Vec3& normal, double alignment) {
    const Vec3 own_face = own.face_normal_towards(-normal);
    const Vec3 other_face = other.face_normal_towards(normal);
    const bool is_own_face = -own_face.dot(normal) > other_face.dot(normal) + 1e-12;
    const Vec3& outward = is_own_face ? own_face : other_face;
    const double cosine = std::abs(outward.dot(normal));
    Manifold manifold{normal, cosine > 1 - 1e-9};
    if (cosine < alignment) return manifold;
    const Convex& reference = is_own_face ? own : other;
    const Convex& incident = is_own_face ? other : own;
    // A cap is a polygon inside its rim. With a corner towards the foremost point of the other, it holds that point.
    const Vec3 towards = (incident.support(-outward) - reference.centre()).normalized();
    const Polygon face = reference.face_towards((outward + 1e-3 * towards).normalized());
    for (const Vec3& point : clip_to_face(incident.face_towards(-outward), face, outward)) {
        const double height = outward.dot(point - face[0]);
        manifold.points.push_back(
            {is_own_face ? Vec3(point - height * outward) : point, height * cosine - own.skin() - other.skin()});
    }
    return manifold;
}

/// Where the foremost lines of the two cross, or the ends of their overlap if they are parallel.
void add_edge_points(const Convex& own, const Convex& other, const Axis& axis, Manifold& manifold) {
    if (has_sphere(own, other)) {
        const Vec3 point = own.is(Shape::Kind::sphere) ? own.support(-axis.normal)
                                                       : Vec3(other.support(axis.normal) + axis.gap * axis.normal);
        manifold.points.push_back({point, axis.gap});
        return;
    }
    const Segment mine = own.edge_towards(-axis.normal);
    const Segment theirs = other.edge_towards(axis.normal);
    const Vec3 along = mine.to - mine.from;
    const Vec3 across = theirs.to - theirs.from;
    const Vec3 square = along.cross(across);
    const auto nearest_pair = [&](const Vec3& start) {
        const Vec3 on_theirs = closest_on_segment(theirs.from, theirs.to, start);
        return Segment{closest_on_segment(mine.from, mine.to, on_theirs), on_theirs};
    };
    if (along.isZero(0) || across.isZero(0)) {
        manifold.points.push_back({nearest_pair(mine.from).from, axis.gap});
        return;
    }
    constexpr double parallel = 0.02;  // the sine of 1 deg
    const double sine = square.norm() / (along.norm() * across.norm());
    if (sine > parallel) {
        const double share = (theirs.from - mine.from).cross(across).dot(square) / square.squaredNorm();
        manifold.points.push_back({nearest_pair(mine.from + std::clamp(share, 0.0, 1.0) * along).from, axis.gap});
        // At a slight angle, a little rocking brings an end down.
        constexpr double slight = 0.25;
        if (sine > slight || !(own.is_round() || other.is_round())) return;
        for (const Vec3& end : {mine.from, mine.to}) {
            const auto [own_point, other_point] = nearest_pair(end);
            const Vec3& on_edge = own.is_round() ? other_point : own_point;
            const double apart = ((own.is_round() ? own : other).closest_point(on_edge) - on_edge).norm();
            if (apart > std::max(axis.gap, 0.0) + seam_height) manifold.points.push_back({own_point, apart});
        }
        return;
    }
    for (const Vec3& end : {mine.from, mine.to}) {
        const auto [own_point, other_point] = nearest_pair(end);
        manifold.points.push_back({own_point, axis.normal.dot(own_point - other_point) - own.skin() - other.skin()});
    }
}

/// Where clipping finds no point. A ball that is just past an edge still has the face's normal as its best.
bool touches_off_face(const Convex& own, const Convex& other, const Axis& axis) {
    return axis.gap < -seam_height || has_sphere(own, other);
}

constexpr double square_on = 1 - 1e-9;

}  // namespace

double Manifold::gap() const {
    return points.empty() ? infinity : std::ranges::min(points, {}, &Point::gap).gap;
}

Manifold manifold_along(const Convex& own, const Convex& other, const Vec3& normal) {
    return clip_faces(own, other, normal, square_on);
}

/// Conservative advancement: `own` goes on for as long as the best axis keeps them apart, and the normal is taken where
/// they meet. That of the nearest points at the start would stop a thing that only passes a corner closely.
std::optional<Manifold> find_manifold(Convex own, const Convex& other, const Sweep& sweep, const Vec3& inward) {
    constexpr int most_advances = 6;
    double gone = 0;  // the share of the travel
    for (int advances = 0;; ++advances) {
        AxisSearch search(own, other, sweep.travel, inward);
        const Axis& axis = search.best();
        const auto closing = [&] { return std::max(-sweep.travel.dot(axis.normal), 0.0); };
        const auto stays_clear = [&] { return axis.gap > (1 - gone) * closing() + sweep.reach; };
        search.try_faces();
        if (stays_clear()) return std::nullopt;
        Manifold manifold = manifold_along(own, other, axis.normal);
        const auto misses_nearest = [&] { return manifold.gap() > axis.gap + seam_height; };
        // A face is best if its nearest point is on it, and they are not side by side.
        if ((misses_nearest() || axis.gap < -seam_height) && search.try_others()) {
            if (stays_clear()) return std::nullopt;
            constexpr double nearly_flat = 0.95;  // cos 18 deg
            manifold = clip_faces(own, other, axis.normal, nearly_flat);
            manifold.is_on_face = false;
            if (misses_nearest()) add_edge_points(own, other, axis, manifold);
        }
        if (advances < most_advances && axis.gap > 1e-7 && axis.gap < (1 - gone) * closing()) {
            const double share = axis.gap / closing();
            own.shift(share * sweep.travel);
            gone += share;
            continue;
        }
        if (manifold.points.empty() && touches_off_face(own, other, axis)) add_edge_points(own, other, axis, manifold);

        const double gained = -gone * sweep.travel.dot(axis.normal);
        for (Manifold::Point& point : manifold.points) {
            point.position -= gone * sweep.travel;
            point.gap += gained;
        }
        const bool has_passed = gone > 0 && axis.gap + gained < -seam_height;
        if (manifold.points.empty() || has_passed || !search.is_exposed(axis.normal)) return std::nullopt;
        return manifold;
    }
}

}  // namespace simrob::host

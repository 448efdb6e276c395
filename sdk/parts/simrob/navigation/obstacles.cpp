#include <simrob/navigation/obstacles.hpp>

namespace simrob::navigation {
namespace {

constexpr std::size_t points_in_a_leaf = 12;

/// The rectangle with its margin, as it drives a short arc. All is in its frame at the start.
class SweptBox {
public:
    SweptBox(const Box& box, const Arc& arc)
        : box_(box), arc_(arc), is_straight_(std::abs(arc.turn) < 1e-7), bounds_(box) {
        const Pose end = arc.end_from({});
        for (const Vec corner : box.corners()) {
            bounds_.include(end.to_outer(corner));
        }
        if (is_straight_) return;
        pivot_ = {0, arc.distance / arc.turn};
        for (const Vec corner : box.corners()) {
            outer_ = std::max(outer_, (corner - pivot_).norm());
        }
        inner_ = std::max(box.margin_to(pivot_), 0.0);
        bounds_ = bounds_.grown(outer_ * arc.turn * arc.turn / 8);  // a corner's arc bulges beyond its chord
    }

    bool may_reach(Vec centre, double radius) const {
        if (bounds_.margin_to(centre) > radius) return false;
        if (is_straight_) return true;
        const double squared = (centre - pivot_).dot(centre - pivot_);
        const double least = std::max(inner_ - radius, 0.0);
        return squared >= least * least && squared <= (outer_ + radius) * (outer_ + radius);
    }

    /// The share of the arc after which it touches a point: 1 or more if it never does.
    double share_until(Vec point) const {
        if (!may_reach(point, 0)) return 1;
        if (box_.margin_to(point) < 0) return 0;
        if (is_straight_) {
            const double share = (point.x - (arc_.distance > 0 ? box_.most.x : box_.least.x)) / arc_.distance;
            return share >= 0 && point.y > box_.least.y && point.y < box_.most.y ? share : 1;
        }
        return share_until_crossing(point - pivot_);
    }

private:
    /// Seen from the robot, a point goes round the pivot, until its circle crosses a side.
    double share_until_crossing(Vec arm) const {
        const double squared = arm.dot(arm);
        const Box sides{box_.least - pivot_, box_.most - pivot_};
        double least = HUGE_VAL;  // the tangent of half the angle
        const auto cross_at = [&](Vec crossing) {
            const double sine = (arc_.turn > 0 ? -1 : 1) * arm.left().dot(crossing);
            if (sine >= 0 && arm.dot(crossing) > 0) least = std::min(least, sine / (squared + arm.dot(crossing)));
        };
        for (const Vec corner : {sides.least, sides.most}) {
            const double y = squared >= corner.x * corner.x ? std::sqrt(squared - corner.x * corner.x) : NAN;
            const double x = squared >= corner.y * corner.y ? std::sqrt(squared - corner.y * corner.y) : NAN;
            for (const double sign : {1, -1}) {
                if (sign * y >= sides.least.y && sign * y <= sides.most.y) cross_at({corner.x, sign * y});
                if (sign * x >= sides.least.x && sign * x <= sides.most.x) cross_at({sign * x, corner.y});
            }
        }
        return least > std::abs(arc_.turn) ? 1 : 2 * std::atan(least) / std::abs(arc_.turn);
    }

    Box box_;
    Arc arc_;
    bool is_straight_;
    Box bounds_;  ///< of all that it covers
    Vec pivot_;
    double inner_ = 0;  ///< it stays in the ring between these radii
    double outer_ = 0;
};

/// Round a car's steered tyres on a curve, if they then stick out of its rectangle.
std::optional<Box> steered_tyres(const Footprint& body, double curvature) {
    if (!body.is_car() || body.track == 0 || curvature == 0) return std::nullopt;
    // The origin is abreast of the centre of the turn, so the rectangle tells where the axles are.
    const double base = body.wheelbase;
    const double front = body.most.x > base ? base : body.most.x > base / 2 && body.least.x < -base / 2 ? base / 2 : 0;
    const double half_width = std::min((body.width() - body.track) / 2, 0.4 * body.wheel_radius);
    Box box;
    for (const double x : {front, front - base}) {
        for (const double side : {1, -1}) {
            if (x == 0) continue;
            const Vec rolling = Vec{1 - curvature * side * body.track / 2, curvature * x}.unit();
            const double reach = Vec{body.wheel_radius * rolling.y, half_width * rolling.x}.norm();  // of an ellipse
            box.include({x + side * body.wheel_radius, 0});
            box.include({x, side * (body.track / 2 + reach)});
        }
    }
    return box.least.y < body.least.y || box.most.y > body.most.y ? std::optional(box) : std::nullopt;
}

std::vector<Vec> places_of(const std::vector<SurfacePoint>& outline) {
    std::vector<Vec> places(outline.size());
    std::transform(outline.begin(), outline.end(), places.begin(), [](const SurfacePoint& point) { return point.at; });
    return places;
}

}  // namespace

std::vector<SurfacePoint> outline_of(const OccupancyGrid& map, double spacing, Vec centre, double reach) {
    std::vector<SurfacePoint> outline;
    if (map.values.empty()) return outline;
    const int pieces = static_cast<int>(std::ceil(map.cell_size / spacing));
    const double whole = (centre - map.origin.at).norm() + map.cell_size * (map.columns + map.rows);
    map.around(centre, std::min(reach, whole), [&](Cell cell) {
        if (map[cell] == Occupancy::free) return;
        for (const Cell side : {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) {
            const Cell beside{cell.column + side.column, cell.row + side.row};
            if (map.contains(beside) && map[beside] != Occupancy::free) continue;
            const Vec normal = map.origin.turn_out({1.0 * side.column, 1.0 * side.row});
            for (int piece = 0; piece < pieces; ++piece) {  // the next edge begins at this one's end
                const Vec offset = 0.5 * normal + (1.0 * piece / pieces - 0.5) * normal.left();
                outline.push_back({map.centre_of(cell) + map.cell_size * offset, normal});
            }
        }
    });
    return outline;
}

Obstacles::Obstacles(std::vector<Vec> points) : points_(std::move(points)) {
    if (!points_.empty()) build(0, points_.size());
}

Obstacles::Obstacles(const std::vector<SurfacePoint>& outline) : Obstacles(places_of(outline)) {}

void Obstacles::build(std::size_t first, std::size_t end) {
    Box bounds;
    for (std::size_t i = first; i < end; ++i) {
        bounds.include(points_[i]);
    }
    const Vec size = bounds.most - bounds.least;
    const std::size_t index = nodes_.size();
    nodes_.push_back({bounds.least + 0.5 * size, size.norm() / 2, first, end});
    if (end - first > points_in_a_leaf) {
        const std::size_t middle = (first + end) / 2;
        const auto at = [&](std::size_t i) { return points_.begin() + static_cast<std::ptrdiff_t>(i); };
        std::nth_element(at(first), at(middle), at(end),
                         [&](Vec a, Vec b) { return size.x > size.y ? a.x < b.x : a.y < b.y; });
        build(first, middle);
        build(middle, end);
    }
    nodes_[index].after = nodes_.size();
}

template <typename Matters, typename Visit>
void Obstacles::search(Matters matters, Visit visit) const {
    for (std::size_t index = 0; index < nodes_.size();) {
        const Node& node = nodes_[index];
        if (!matters(node.centre, node.radius)) {
            index = node.after;
        } else if (++index == node.after) {
            for (std::size_t i = node.first; i < node.end; ++i) {
                visit(points_[i]);
            }
        }
    }
}

std::optional<Vec> Obstacles::nearest(Vec point, double reach) const {
    std::optional<Vec> found;
    const auto is_within = [&](Vec other, double radius) {
        return (other - point).dot(other - point) < (reach + radius) * (reach + radius);
    };
    search(is_within, [&](Vec other) {
        if (!is_within(other, 0)) return;
        found = other;
        reach = (other - point).norm();
    });
    return found;
}

double Obstacles::margin_at(const Footprint& body, const Pose& pose, double most) const {
    const Box box{body.least, body.most};
    search([&](Vec centre, double radius) { return box.margin_to(pose.to_inner(centre)) - radius < most; },
           [&](Vec point) { most = std::min(most, box.margin_to(pose.to_inner(point))); });
    return most;
}

double Obstacles::free_share(const Footprint& body, const Pose& from, const Arc& arc, double margin) const {
    const double share = free_share(Box{body.least, body.most}.grown(margin), from, arc);
    const std::optional<Box> tyres = share > 0 ? steered_tyres(body, arc.curvature()) : std::nullopt;
    return tyres ? share * free_share(tyres->grown(margin), from, arc.part(share)) : share;
}

double Obstacles::free_share(const Box& box, const Pose& from, const Arc& arc) const {
    const double diagonal = (box.most - box.least).norm();
    const int pieces = 1 + static_cast<int>(std::max(std::abs(arc.distance) / diagonal, std::abs(arc.turn) / 0.3));
    const SweptBox swept(box, arc.part(1.0 / pieces));
    for (int piece = 0; piece < pieces; ++piece) {
        const Pose start = piece == 0 ? from : arc.part(1.0 * piece / pieces).end_from(from);
        double share = 1;
        search([&](Vec centre, double radius) { return share > 0 && swept.may_reach(start.to_inner(centre), radius); },
               [&](Vec point) { share = std::min(share, swept.share_until(start.to_inner(point))); });
        if (share < 1) return (piece + share) / pieces;
    }
    return 1;
}

}  // namespace simrob::navigation

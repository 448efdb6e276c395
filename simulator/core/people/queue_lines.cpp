#include "core/people/queue_lines.hpp"

#include <algorithm>

#include "core/people/path_corridor.hpp"
#include "core/people/path_planner.hpp"

namespace simrob::host {
namespace {

constexpr double queue_wall_gap = 0.15;  // m of floor that a slot keeps free beyond it

bool is_straight_walk(Walkable& surface, const Spot& from, const Vec3& to, Users user) {
    const Vec3 just_short = to - 0.005 * (to - from.position).normalized();  // `to` may be on an edge
    float stopped_at = 0;
    int count = 0;
    surface.query().raycast(from.polygon, surface.navmesh().to_detour(from.position).data(),
                            surface.navmesh().to_detour(just_short).data(), surface.filter_for(user), &stopped_at,
                            nullptr, nullptr, &count, 0);
    return stopped_at >= 1;
}

/// As far towards a point as one gets without turning aside.
Vec3 last_in_line(Walkable& surface, Spot from, const Vec3& to, Users user) {
    constexpr double step = 0.1;  // m
    const Vec2 direction = (to - from.position).head<2>().normalized();
    for (double left = (to - from.position).head<2>().norm(); left > step; left -= step) {
        const Stride stride = surface.stride(from, from.position.head<2>() + step * direction, user, {});
        if (stride.is_deflected) break;
        from = stride.end;
        from.position.z() = surface.floor_height(from);
    }
    return from.position;
}

/// The way through the points, up to the first that cannot be reached.
std::vector<Vec3> line_through(Walkable& surface, Spot from, std::span<const Destination> points, Users user) {
    constexpr int most_bends = 256;
    std::vector<Vec3> line{from.position};
    for (const Destination& destination : points) {
        const Vec3 point = destination.point.value_or(Vec3::Zero());
        const std::optional<Spot> to = surface.locate(point, user, point_tolerance);
        if (to && is_straight_walk(surface, from, to->position, user)) {
            line.push_back(to->position);
        } else if (PathCorridor way; to && way.find(surface, from, *to, user) && !way.lift()) {
            std::ranges::copy(way.corners(surface, from, most_bends), std::back_inserter(line));
        } else {
            line.push_back(last_in_line(surface, from, point, user));
            break;
        }
        from = *to;
    }
    return line;
}

}  // namespace

QueueLine::QueueLine(QueueLayout& layout, Walkable& surface, const Crowd& crowd, const std::vector<Destination>& points,
                     Users user)
    : surface_(&surface), crowd_(&crowd), user_(user), layout_(layout) {
    if (!layout.slots.empty()) return;
    const Vec3 first = points.front().point.value_or(Vec3::Zero());
    const std::optional<Spot> head = surface.locate(first, user, point_tolerance);
    layout_.slots = {head ? head->position : first};
    if (head) place_along(line_through(surface, *head, std::span(points).subspan(1), user));
}

void QueueLine::place_along(const std::vector<Vec3>& line) {
    double ahead = queue_spacing;  // to the next slot, from the start of a stretch
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Vec3 stretch = line[i] - line[i - 1];
        const double length = stretch.head<2>().norm();
        if (length < 1e-3) continue;
        layout_.heading = stretch.head<2>() / length;
        for (; ahead <= length; ahead += queue_spacing) {
            const Vec3 slot = line[i - 1] + ahead / length * stretch;
            if (!crowd_->is_blocked(slot)) layout_.slots.push_back(slot);
        }
        ahead -= length;
    }
}

/// The next slot that way, if it is clear of walls, of objects and of the line so far.
std::optional<Spot> QueueLine::step_from(const Spot& from, const Vec2& direction) const {
    const Vec2 start = from.position.head<2>();
    if (surface_->stride(from, start + (queue_spacing + queue_wall_gap) * direction, user_, {}).is_deflected)
        return std::nullopt;
    Spot next = surface_->stride(from, start + queue_spacing * direction, user_, {}).end;
    next.position.z() = surface_->floor_height(next);
    for (const double share : {1.0 / 3, 2.0 / 3, 1.0}) {
        if (crowd_->is_blocked(from.position + share * (next.position - from.position))) return std::nullopt;
    }
    const auto is_near = [&](const Vec3& slot) { return (slot - next.position).norm() < 0.95 * queue_spacing; };
    return std::ranges::any_of(layout_.slots, is_near) ? std::nullopt : std::optional(next);
}

/// How many slots fit in a straight line, up to a few.
int QueueLine::room_from(Spot from, const Vec2& direction) const {
    constexpr int plenty = 8;
    for (int count = 0; count < plenty; ++count) {
        const std::optional<Spot> next = step_from(from, direction);
        if (!next) return count;
        from = *next;
    }
    return plenty;
}

/// Both ways along the wall that is ahead, and then others. The slighter bends come first.
std::vector<Vec2> QueueLine::bends_at(const Spot& last) const {
    constexpr int sharpest_bend = 120;  // deg
    const Vec2 ahead = last.position.head<2>() + (queue_spacing + queue_wall_gap) * layout_.heading;
    const Stride stride = surface_->stride(last, ahead, user_, {});
    const Vec2 stop = stride.end.position.head<2>();
    const std::span<const Wall> walls = surface_->walls_near(stop);
    const auto wall = std::ranges::min_element(walls, {}, [&](const Wall& one) {
        return (one.nearest_to(stop) - stop).norm() + std::abs(one.level - last.position.z());
    });
    std::vector<Vec2> directions;
    if (stride.is_deflected && wall != walls.end()) {
        const Vec2 along = (wall->to - wall->from).normalized();
        directions = {along, -along};
        if (along.dot(layout_.heading) < 0) std::swap(directions[0], directions[1]);
    }
    for (int bend = 10; bend <= sharpest_bend; bend += 10) {
        for (const int side : {1, -1}) {
            directions.emplace_back(Eigen::Rotation2Dd(side * bend * degree) * layout_.heading);
        }
    }
    return directions;
}

/// Goes straight on if it can, and otherwise turns towards the most room.
bool QueueLine::extend() {
    const std::optional<Spot> last = surface_->locate(layout_.slots.back(), user_, point_tolerance);
    if (!last) return false;
    if (!step_from(*last, layout_.heading)) {
        const std::vector<Vec2> directions = bends_at(*last);
        layout_.heading =
            *std::ranges::max_element(directions, {}, [&](const Vec2& one) { return room_from(*last, one); });
    }
    const std::optional<Spot> next = step_from(*last, layout_.heading);
    if (next) layout_.slots.push_back(next->position);
    return next.has_value();
}

QueueLine::Slot QueueLine::slot(std::size_t rank) {
    while (rank >= layout_.slots.size() && !layout_.has_ended) {
        layout_.has_ended = !extend();
    }
    if (rank < layout_.slots.size()) return {layout_.slots[rank]};
    return {layout_.slots.back(), rank + 1 - layout_.slots.size()};
}

}  // namespace simrob::host

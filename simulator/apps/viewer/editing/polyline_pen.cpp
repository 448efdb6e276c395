#include "apps/viewer/editing/polyline_pen.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "apps/viewer/editing/plan_marks.hpp"
#include "apps/viewer/editing/polyline_tool.hpp"
#include "apps/viewer/task_marks.hpp"

namespace simrob::host::viewer {
namespace {

bool is_same_spot(const Vec3& one, const Vec3& other) {
    return (one - other).head<2>().norm() < 5e-4;
}

/// To the grid, or in line with a corner that was typed off it, whichever is nearer.
Vec3 snap_in_line(const Vec3& exact, const std::vector<Vec3>& corners, const Grid& grid) {
    Vec3 point = grid.snap_point(exact);
    for (const Vec3& corner : corners) {
        for (const int axis : {0, 1}) {
            if (std::abs(corner[axis] - exact[axis]) < std::abs(point[axis] - exact[axis])) point[axis] = corner[axis];
        }
    }
    return point;
}

/// The last or the first of `corners`, if the pointer is where it was clicked. The new wall may hide that place.
std::optional<Vec3> end_under(const Pointer& pointer, const std::vector<Vec3>& corners, const Grid& grid) {
    if (corners.empty()) return std::nullopt;
    const std::optional<Vec3> on_floor = pointer.on_level(corners.front().z());
    for (const Vec3& end : {corners.back(), corners.front()}) {
        if (on_floor && is_same_spot(grid.snap_point(*on_floor), end)) return end;
    }
    return std::nullopt;
}

/// To a millimetre, without the zeros at the end.
std::string metres_text(double length) {
    return fmt::format("{:g} m", std::round(length * 1000) / 1000 + 0.0);
}

}  // namespace

std::string free_polyline_name(Polyline::Kind kind, const Plan& plan, const Situation& situation) {
    const char* stem = std::array{"wall_", "line_", "place_", "person_", ""}.at(static_cast<std::size_t>(kind));
    return first_free(stem, [&](const std::string& name) {
        return plan.find(kind, name) != nullptr || situation.find(name) ||
               std::ranges::count(situation.world.population.places, name, &Place::name) > 0;
    });
}

void PolylinePen::begin(Polyline style) {
    style.points.clear();
    style.is_closed = style.kind == Polyline::Kind::place;
    style_ = std::move(style);
    next_point_.reset();
}

void PolylinePen::finish() {
    if (polyline().points.empty() || style_->kind == Polyline::Kind::task) return put_down();
    style_->name.clear();
    style_->points.clear();
}

const Polyline& PolylinePen::polyline() const {
    const Polyline* drawn = target_.plan().find(style_->kind, style_->name);
    return drawn != nullptr ? *drawn : *style_;
}

void PolylinePen::set_sizes(const Polyline& like) {
    std::tie(style_->width, style_->height, style_->speed) = std::tie(like.width, like.height, like.speed);
}

/// A corner of the same kind wins over a point of the grid that is not clearly nearer. On a wall, the point is at the
/// wall's foot, and not on the floor behind it.
std::optional<Vec3> PolylinePen::point_under(const Pointer& pointer, const ToolContext& site) const {
    const std::vector<Vec3>& own = polyline().points;
    if (const std::optional<Vec3> end = end_under(pointer, own, grid_)) return end;
    const auto is_wall = [&](Entity entity) {
        return wall_of(target_.plan(), site.situation.name_of(entity)) != nullptr;
    };
    const auto hit = site.queries.first_hit(pointer.eye(), pointer.far_end(), site.situation, is_wall);
    const double floor = own.empty() ? floor_level(site) : own.front().z();
    const std::optional<Vec3> exact = pointer.on_level(
        hit ? std::max(std::lerp(pointer.eye().z(), pointer.far_end().z(), hit->fraction), floor) : floor);
    if (!exact) return std::nullopt;
    std::vector<Vec3> corners = own;
    for (const Polyline& other : target_.plan().polylines) {
        if (other.kind == style_->kind) corners.insert(corners.end(), other.points.begin(), other.points.end());
    }
    Vec3 point = snap_in_line(*exact, corners, grid_);
    double least_gap = grid_.is_on ? std::min(pointer.gap_to(point) + pointer.reach / 3, pointer.reach) : pointer.reach;
    for (const Vec3& corner : corners) {
        const Vec3 level(corner.x(), corner.y(), exact->z());
        if (const double gap = pointer.gap_to(level); gap < least_gap)
            std::tie(point, least_gap) = std::tie(level, gap);
    }
    return Vec3(point.x(), point.y(), floor);
}

void PolylinePen::hover(const Pointer* pointer, const ToolContext& site) {
    next_point_ = pointer != nullptr ? point_under(*pointer, site) : std::nullopt;
}

std::optional<Edit> PolylinePen::click(const Pointer& pointer, const ToolContext& site) {
    const std::optional<Vec3> point = point_under(pointer, site);
    if (!point) return std::nullopt;
    if (style_->name.empty()) style_->name = free_polyline_name(style_->kind, target_.plan(), site.situation);
    Polyline drawn = polyline();
    if (drawn.is_single_point()) {
        drawn.points = {{point->x(), point->y(), 0}};  // with a height, an object would have to be lifted there
        put_down();
        return edit::SetPolyline{drawn};
    }
    if (!drawn.points.empty() && is_same_spot(*point, drawn.points.back())) {
        if (drawn.points.size() >= drawn.fewest_points()) finish();
        return std::nullopt;
    }
    if (!drawn.points.empty() && drawn.can_close() && is_same_spot(*point, drawn.points.front())) {
        if (drawn.points.size() <= std::min<std::size_t>(drawn.fewest_points(), 2)) return std::nullopt;
        finish();
        return std::exchange(drawn.is_closed, true) ? std::nullopt : std::optional<Edit>(edit::SetPolyline{drawn});
    }
    drawn.points.push_back(*point);
    if (drawn.points.size() >= drawn.fewest_points()) return edit::SetPolyline{.polyline = drawn, .adds_point = true};
    style_->points = drawn.points;
    return std::nullopt;
}

std::optional<Edit> PolylinePen::removal() {
    Polyline drawn = polyline();
    if (drawn.points.empty()) return std::nullopt;
    const bool was_in_plan = drawn.points.size() >= drawn.fewest_points();
    drawn.points.pop_back();
    if (drawn.points.size() >= drawn.fewest_points()) return edit::SetPolyline{drawn};
    style_->points = drawn.points;
    return was_in_plan ? std::optional<Edit>(edit::RemovePolyline{drawn.kind, drawn.name}) : std::nullopt;
}

std::string PolylinePen::measurement() const {
    if (!next_point_) return {};
    std::string place = fmt::format("x {}, y {}", metres_text(next_point_->x()), metres_text(next_point_->y()));
    const Polyline& drawn = polyline();
    if (drawn.points.empty() || drawn.is_single_point() || is_same_spot(*next_point_, drawn.points.back()))
        return place;
    const Vec3 part = *next_point_ - drawn.points.back();
    const double degrees = std::round(10 * std::atan2(part.y(), part.x()) / degree) / 10;
    return fmt::format("{} long, at {:g}°\n{}", metres_text(part.norm()), degrees == -180 ? 180 : degrees + 0.0, place);
}

std::string PolylinePen::hint() const {
    const Polyline& drawn = polyline();
    if (drawn.is_single_point()) return "Click where the goal should be";
    if (drawn.kind == Polyline::Kind::task)
        return "Click the points of the route in order. Right click or Enter ends it";
    const bool is_person = drawn.kind == Polyline::Kind::person;
    if (drawn.points.empty()) {
        return fmt::format("Click where the {} starts. Right click or Esc stops drawing", noun_of(drawn.kind));
    }
    return is_person ? "Click where the person walks next. Right click or Enter ends the route"
                     : fmt::format("Click the next corner. Right click or Enter ends this {}", noun_of(drawn.kind));
}

void PolylinePen::sketch(Sketch& sketch) const {
    Polyline drawn = polyline();
    drawn.is_closed = false;
    sketch_polyline(sketch, drawn, {picked_colour}, 2);
    for (const Vec3& point : drawn.points) {
        sketch_handle(sketch, point, picked_colour, 7);
    }
    if (!next_point_) return;
    if (drawn.kind == Polyline::Kind::task)
        sketch_targets(sketch, {{next_point_->head<2>(), drawn.width, next_point_->z()}});
    if (!drawn.points.empty() && !drawn.is_single_point()) {
        const double thickness = drawn.kind == Polyline::Kind::task ? 0 : drawn.width;
        const double width = std::max(thickness * sketch.pixels_per_metre(*next_point_), 3.0);
        sketch.line({drawn.points.back(), {picked_colour, 0.7}}, {*next_point_, {picked_colour, 0.7}}, width);
    }
    sketch_handle(sketch, *next_point_, {1, 1, 1}, 9);
}

}  // namespace simrob::host::viewer

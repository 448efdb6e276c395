#include "apps/viewer/editing/plan_marks.hpp"

namespace simrob::host::viewer {

std::vector<std::pair<Vec3, Vec3>> parts_of(const Polyline& polyline) {
    const std::vector<Vec3>& points = polyline.points;
    std::vector<std::pair<Vec3, Vec3>> parts;
    for (std::size_t i = 1; i < points.size(); ++i) {
        parts.emplace_back(points[i - 1], points[i]);
    }
    if (polyline.is_closed && points.size() > 2) parts.emplace_back(points.back(), points.front());
    return parts;
}

void sketch_polyline(Sketch& sketch, const Polyline& polyline, const Ink& ink, double width) {
    for (const auto& [from, to] : parts_of(polyline)) {
        sketch.line({from, ink}, {to, ink}, width);
    }
}

void sketch_goal(Sketch& sketch, const Polyline& goal) {
    constexpr int sides = 40;
    const Ink fill{goal_colour, 0.22};
    const Ink rim{goal_colour, 0.9};
    sketch.label(goal.points.size() > 1 ? "Route of the task" : "Goal", goal_colour, LegendEntry::Symbol::area);
    for (const Vec3& point : goal.points) {
        const Vec3 centre = point + Vec3(0, 0, 0.02 * goal.width);  // clear of the floor
        const auto on_rim = [&](int side) -> Vec3 {
            return centre + goal.width * rotation_from(2 * pi * side / sides).col(0);
        };
        for (int side = 0; side < sides; ++side) {
            sketch.triangle({centre, fill}, {on_rim(side), fill}, {on_rim(side + 1), fill});
            sketch.line({on_rim(side), rim}, {on_rim(side + 1), rim}, 2);
        }
        sketch.dot({centre, rim}, 9);
    }
    sketch_polyline(sketch, goal, {goal_colour, 0.6}, 2);
}

void sketch_places_and_routes(Sketch& sketch, const Plan& plan) {
    constexpr std::size_t most = 300;  // more would hide the world
    if (plan.polylines.size() > most) return;
    for (const Polyline& polyline : plan.polylines) {
        const bool is_place = polyline.kind == Polyline::Kind::place;
        if (!is_place && polyline.kind != Polyline::Kind::person) continue;
        const Ink ink{is_place ? Colour{0.15F, 0.45F, 0.95F} : Colour{0.65F, 0.3F, 0.9F}, 0.9};
        sketch.label(is_place ? "Place" : "Route of a person", ink.colour, LegendEntry::Symbol::line);
        sketch_polyline(sketch, polyline, ink, 2);
        for (const Vec3& point : polyline.points) {
            sketch.dot({point, ink}, 7);
        }
    }
}

}  // namespace simrob::host::viewer

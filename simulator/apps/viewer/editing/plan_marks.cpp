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

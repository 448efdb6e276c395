#include "apps/viewer/report_marks.hpp"

namespace simrob::host::viewer {
namespace {

void sketch_places(Sketch& sketch, const Drawing& drawing, const Pose& frame, const Ink& ink) {
    const auto point = [&](std::size_t index) {
        return InkedPoint{frame.to_parent(Vec3(drawing.points[index].data())), ink};
    };
    for (std::size_t index = 0; index < drawing.points.size(); ++index) {
        if (!drawing.joined) {
            sketch.dot(point(index), 7);
        } else if (index > 0) {
            sketch.line(point(index - 1), point(index), 3);
        }
    }
}

/// Each is a dot with a stroke the way that it faces.
void sketch_particles(Sketch& sketch, const Drawing& drawing, const Pose& frame, const Ink& ink) {
    constexpr std::size_t most = 1500;
    for (std::size_t i = 0; i < drawing.points.size(); i += 1 + drawing.points.size() / most) {
        const auto [x, y, yaw] = drawing.points[i];
        const Vec3 at = frame.to_parent({x, y, 0});
        const Vec3 ahead = frame.turn_to_parent({std::cos(yaw), std::sin(yaw), 0});
        sketch.dot({at, ink}, 4);
        sketch.line({at, ink}, {at + 9 / sketch.pixels_per_metre(at) * ahead, ink}, 1.3);
    }
}

/// Free cells tint the floor. Occupied ones, which true walls would hide, lie a little towards the eye.
void sketch_grid(Sketch& sketch, const ReportedGrid& grid, const ReportFrames& frames) {
    const Ink free{{0.3F, 0.9F, 0.75F}, 0.3};
    const Ink occupied{{0.75F, 0.05F, 0.7F}, 0.95};
    sketch.label("Controller's map: free", free.colour, LegendEntry::Symbol::area);
    sketch.label("Controller's map: occupied", occupied.colour, LegendEntry::Symbol::area);
    for (const auto& [corners, is_occupied] : strips_of(grid, frames)) {
        const auto corner = [&, &all = corners, is_wall = is_occupied](std::size_t i) {
            return InkedPoint{all[i] + (is_wall ? 0.6 : 0.004) * (sketch.eye() - all[i]), is_wall ? occupied : free};
        };
        sketch.triangle(corner(0), corner(1), corner(2));
        sketch.triangle(corner(0), corner(2), corner(3));
    }
}

}  // namespace

void sketch_report(Sketch& sketch, const Report& report, const ReportFrames& frames) {
    constexpr std::array<Colour, 6> palette{
        {{1, 0.85F, 0.2F}, {0.35F, 0.95F, 0.45F}, {0.95F, 0.45F, 1}, {1, 1, 1}, {0.2F, 0.55F, 1}, {1, 0.25F, 0.2F}}};
    if (report.grid) sketch_grid(sketch, *report.grid, frames);
    for (std::size_t i = 0; i < report.drawings.size(); ++i) {
        const Drawing& drawing = report.drawings[i];
        const Ink ink{palette[i % palette.size()], 0.95};
        const bool is_line = drawing.joined || drawing.content == Drawing::Content::ellipses;
        sketch.label("Controller: " + (drawing.name.empty() ? "drawing " + std::to_string(i + 1) : drawing.name),
                     ink.colour, is_line ? LegendEntry::Symbol::line : LegendEntry::Symbol::dot);
        if (drawing.content == Drawing::Content::places) {
            sketch_places(sketch, drawing, frames.pose_of(drawing.frame, false), ink);
        } else if (drawing.content == Drawing::Content::particles) {
            sketch_particles(sketch, drawing, frames.pose_of(drawing.frame, true), ink);
        } else {
            for (const std::vector<Vec3>& outline : ellipses_of(drawing, frames)) {
                for (std::size_t end = 1; end < outline.size(); ++end) {
                    sketch.line({outline[end - 1], ink}, {outline[end], ink}, 2.5);
                }
            }
        }
    }
}

}  // namespace simrob::host::viewer

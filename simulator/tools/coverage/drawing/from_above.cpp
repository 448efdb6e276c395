// Maps of the floor around a robot, with x to the right.
#include <algorithm>

#include "tools/coverage/drawing/outlines.hpp"
#include "tools/coverage/drawing/views.hpp"
#include "tools/coverage/phrases.hpp"

namespace simrob::host::coverage {
namespace {

// Blue against orange, and darker with each step, so that they differ in grey and to the colour-blind too.
constexpr const char* blind_style = R"(fill="#fdf0dc")";
constexpr const char* seen_style = R"(fill="#b3d7f0")";
constexpr const char* overlap_style = R"(fill="#5a9fd4")";
constexpr const char* cross_talk_style = R"(fill="#1b3f7a")";
constexpr const char* gained_style = R"(fill="#00543c")";
constexpr const char* lost_style = R"(fill="#e69f00")";
constexpr const char* sensor_edge_style = R"(fill="none" stroke="#12304f" stroke-width="0.6")";
constexpr const char* blind_bearing_style = R"(fill="none" stroke="#d55e00" stroke-width="4")";
constexpr double bearing_ring = 1.04;  // in radii of the zone
constexpr double badge_radius = 8;     // pixels

/// A square that holds the zones of all layouts, so that their maps have one scale.
Plot start_map(Canvas& panel, std::string_view heading, std::span<const Layout> layouts) {
    Eigen::AlignedBox2d box;
    for (const Layout& layout : layouts) {
        const Zone& zone = layout.coverage.zone;
        const Vec2 half = Vec2::Constant((bearing_ring + 0.04) * zone.radius());
        box.extend(zone.footprint.center() - half).extend(zone.footprint.center() + half);
    }
    const Vec2 half = Vec2::Constant(box.sizes().maxCoeff() / 2);
    panel.add_text(heading, styles::heading);
    return Plot::add_to(panel, {box.center() - half, box.center() + half}, plot_width);
}

void finish_map(const Plot& plot, const Coverage& coverage) {
    plot.draw_axes({"x, forward (m)"}, {"y, left (m)"});
    draw_robot(plot, coverage.robot, Vec3::Zero(), Vec3::UnitX(), Vec3::UnitY());
}

/// Far out, a laser's beams part into so many specks that their edges would hide all else. Gives whether any do.
bool draw_sensor_edges(const Plot& plot, const Coverage& coverage) {
    constexpr std::size_t most_patches = 30;
    bool has_specks = false;
    for (const SensorCoverage& sensor : coverage.sensors) {
        const std::vector<Outline> outlines = outlines_of(sensor.cells, coverage.grid);
        const bool is_speckled = sensor.spec.kind == "laser" && outlines.size() > most_patches;
        if (!is_speckled) plot.fill(outlines, sensor_edge_style);
        has_specks = has_specks || is_speckled;
    }
    return has_specks;
}

void draw_blind_bearings(const Plot& plot, const Coverage& coverage) {
    const Zone& zone = coverage.zone;
    for (const Stretch& bearings : coverage.blind_bearings) {
        const int steps = static_cast<int>(std::ceil(bearings.length() / (2 * degree)));
        Outline arc;
        for (int step = 0; step <= steps; ++step) {
            const double bearing = bearings.from + bearings.length() * step / steps;
            arc.emplace_back(zone.footprint.center() +
                             bearing_ring * zone.radius() * Vec2(std::cos(bearing), std::sin(bearing)));
        }
        plot.line(arc, blind_bearing_style);
    }
}

/// A pixel in what the sensor sees, well out along its axis, and clear of the badges that are `taken`.
std::optional<Vec2> place_badge(const Plot& plot, const SensorCoverage& sensor, const FloorGrid& grid,
                                const std::vector<Vec2>& taken) {
    const Vec2 foot = sensor.pose.position.head<2>();
    Outline places;
    double reach = 0;
    for (auto cell = sensor.cells.find_first(); cell != CellSet::npos; cell = sensor.cells.find_next(cell)) {
        places.push_back(plot.pixel(grid.centre(cell)));
        reach = std::max(reach, (grid.centre(cell) - foot).norm());
    }
    const Vec2 best = plot.pixel(foot + 0.8 * reach * Vec2(std::cos(sensor.pose.yaw()), std::sin(sensor.pose.yaw())));
    std::erase_if(places, [&](const Vec2& place) {
        return std::ranges::any_of(taken,
                                   [&](const Vec2& other) { return (place - other).norm() < 2.3 * badge_radius; });
    });
    if (places.empty()) return std::nullopt;
    return std::ranges::min(places, {}, [&](const Vec2& place) { return (place - best).squaredNorm(); });
}

void draw_sensor_marks(const Plot& plot, const Coverage& coverage) {
    for (const SensorCoverage& sensor : coverage.sensors) {
        const Vec2 foot = sensor.pose.position.head<2>();
        if (plot.shown.contains(foot)) plot.canvas.disc(plot.pixel(foot), 1.8, sensor_style);
    }
    std::vector<Vec2> taken;
    for (std::size_t i = 0; i < coverage.sensors.size(); ++i) {
        const std::optional<Vec2> place = place_badge(plot, coverage.sensors[i], coverage.grid, taken);
        if (!place) continue;
        taken.push_back(*place);
        plot.canvas.disc(*place, badge_radius, R"(fill="#fff" stroke="#12304f" stroke-width="0.8")");
        plot.canvas.text(*place + Vec2(0, 3.5), std::to_string(i + 1), R"(font-size="10")", TextAnchor::middle);
    }
}

}  // namespace

Canvas draw_from_above(std::span<const Layout> layouts, std::size_t which) {
    const Coverage& coverage = layouts[which].coverage;
    Canvas panel(panel_width);
    const Plot plot = start_map(panel, layouts.size() > 1 ? letter_of(which) + ", from above" : "From above", layouts);
    plot.fill(outlines_of(coverage.zone_cells, coverage.grid), blind_style);
    plot.fill(outlines_of(coverage.seen_cells, coverage.grid), seen_style);
    plot.fill(outlines_of(coverage.overlap_cells, coverage.grid), overlap_style);
    plot.fill(outlines_of(coverage.cross_talk_cells, coverage.grid), cross_talk_style);
    const bool has_specks = draw_sensor_edges(plot, coverage);
    draw_blind_bearings(plot, coverage);
    finish_map(plot, coverage);
    draw_sensor_marks(plot, coverage);
    panel.add_legend({{blind_style, "Blind"},
                      {seen_style, "One sensor"},
                      {overlap_style, "Two or more"},
                      {cross_talk_style, "Cross-talk"},
                      {blind_bearing_style, "Blind bearings", true},
                      {robot_style, "Robot"}});
    panel.add_text("Dots are sensors. Numbers mark what each sensor sees. Bearings start at x; left is positive.",
                   styles::faint);
    if (has_specks) panel.add_text("In the dotted area, the target can fit between a laser's beams.", styles::faint);
    return panel;
}

Canvas draw_change(std::span<const Layout> layouts) {
    const Coverage& first = layouts.front().coverage;
    const Change change = compare(first, layouts.back().coverage);
    const FloorGrid& grid = first.grid;
    Canvas panel(panel_width);
    const Plot plot = start_map(panel, "From A to B", layouts);
    plot.fill(outlines_of(change.shared_zone, grid), blind_style);
    plot.fill(outlines_of(change.shared_zone & first.seen_cells, grid), seen_style);
    plot.fill(outlines_of(change.gained, grid), gained_style);
    plot.fill(outlines_of(change.lost, grid), lost_style);
    finish_map(plot, layouts.back().coverage);
    panel.add_legend({{blind_style, "Blind in both"},
                      {seen_style, "Seen in both"},
                      {robot_style, "Robot B"},
                      {gained_style, "Gained: " + area_text(grid.area_of(change.gained))},
                      {lost_style, "Lost: " + area_text(grid.area_of(change.lost))}});
    return panel;
}

}  // namespace simrob::host::coverage

#include "tools/coverage/drawing/from_above.hpp"

#include <algorithm>

#include "tools/coverage/drawing/legend.hpp"
#include "tools/coverage/drawing/plot.hpp"
#include "tools/coverage/phrases.hpp"

namespace simrob::host::coverage {
namespace {

constexpr std::string_view sensor_edge_ink = R"(fill="none" stroke="#12304f" stroke-width="0.6")";
constexpr std::string_view blind_bearing_ink = R"(fill="none" stroke="#d55e00" stroke-width="4")";
constexpr double bearing_ring = 1.04;  // in radii of the zone
constexpr double badge_radius = 8;     // pixels

Plot start_map(Panel& panel, std::string_view heading, const Eigen::AlignedBox2d& square) {
    panel.write_line(shortened(heading, 0.8 * panel_width), ink::heading);
    return {square, panel.height + 8, Plot::width};
}

void fill_patches(Panel& panel, const Plot& plot, std::vector<Outline> outlines, std::string_view style) {
    for (Outline& outline : outlines) {
        outline = plot.pixels(outline);
    }
    panel.fill(outlines, style);
}

void finish_map(Panel& panel, const Plot& plot, const Coverage& coverage) {
    plot.draw_axes(panel, "x, forward (m)", "y, left (m)");
    plot.draw_robot(panel, coverage.robot, Vec3::Zero(), Vec3::UnitX(), Vec3::UnitY());
}

/// Far out, a laser's beams part into so many specks that their edges would hide all else. Gives whether any do.
bool draw_sensor_edges(Panel& panel, const Plot& plot, const Coverage& coverage) {
    constexpr std::size_t most_patches = 30;
    bool has_specks = false;
    for (const SensorCoverage& sensor : coverage.sensors) {
        const std::vector<Outline> outlines = outlines_of(sensor.cells, coverage.grid);
        const bool is_speckled = sensor.spec.kind == "laser" && outlines.size() > most_patches;
        if (!is_speckled) fill_patches(panel, plot, outlines, sensor_edge_ink);
        has_specks = has_specks || is_speckled;
    }
    return has_specks;
}

void draw_blind_bearings(Panel& panel, const Plot& plot, const Coverage& coverage) {
    const Zone& zone = coverage.zone;
    for (const Stretch& bearings : coverage.blind_bearings) {
        const int steps = static_cast<int>(std::ceil(bearings.length() / (2 * degree)));
        Outline arc;
        for (int step = 0; step <= steps; ++step) {
            const double bearing = bearings.from + bearings.length() * step / steps;
            arc.emplace_back(zone.footprint.center() +
                             bearing_ring * zone.radius() * Vec2(std::cos(bearing), std::sin(bearing)));
        }
        panel.line(plot.pixels(arc), blind_bearing_ink);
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

void draw_sensor_marks(Panel& panel, const Plot& plot, const Coverage& coverage) {
    for (const SensorCoverage& sensor : coverage.sensors) {
        const Vec2 foot = sensor.pose.position.head<2>();
        if (plot.shown.contains(foot)) panel.disc(plot.pixel(foot), 1.8, ink::sensor);
    }
    std::vector<Vec2> taken;
    for (std::size_t i = 0; i < coverage.sensors.size(); ++i) {
        const std::optional<Vec2> place = place_badge(plot, coverage.sensors[i], coverage.grid, taken);
        if (!place) continue;
        taken.push_back(*place);
        panel.disc(*place, badge_radius, R"(fill="#fff" stroke="#12304f" stroke-width="0.8")");
        panel.text(*place + Vec2(0, 3.5), std::to_string(i + 1), R"(font-size="10")", Align::middle);
    }
}

}  // namespace

Eigen::AlignedBox2d square_around(const Coverage& first, const Coverage& second) {
    Eigen::AlignedBox2d box;
    for (const Zone& zone : {first.zone, second.zone}) {
        const Vec2 half = Vec2::Constant((bearing_ring + 0.04) * zone.radius());
        box.extend(Eigen::AlignedBox2d(zone.footprint.center() - half, zone.footprint.center() + half));
    }
    const Vec2 half = Vec2::Constant(box.sizes().maxCoeff() / 2);
    return {box.center() - half, box.center() + half};
}

Panel draw_from_above(std::string_view heading, const Coverage& coverage, const Eigen::AlignedBox2d& square) {
    Panel panel;
    const Plot plot = start_map(panel, heading, square);
    fill_patches(panel, plot, outlines_of(coverage.zone_cells, coverage.grid), ink::blind);
    fill_patches(panel, plot, outlines_of(coverage.seen_cells, coverage.grid), ink::seen);
    fill_patches(panel, plot, outlines_of(coverage.overlap_cells, coverage.grid), ink::overlap);
    fill_patches(panel, plot, outlines_of(coverage.cross_talk_cells, coverage.grid), ink::cross_talk);
    const bool has_specks = draw_sensor_edges(panel, plot, coverage);
    draw_blind_bearings(panel, plot, coverage);
    finish_map(panel, plot, coverage);
    draw_sensor_marks(panel, plot, coverage);
    draw_legend(panel, {{ink::blind, "Blind"},
                        {ink::seen, "One sensor"},
                        {ink::overlap, "Two or more"},
                        {ink::cross_talk, "Cross-talk"},
                        {blind_bearing_ink, "Blind bearings", true},
                        {ink::robot, "Robot"}});
    panel.write_line("Dots are sensors. Numbers mark what each sees. Bearings turn left from x.", ink::faint_text);
    if (has_specks) panel.write_line("Among the specks, the target can slip between a laser's beams.", ink::faint_text);
    return panel;
}

Panel draw_change(const Coverage& first, const Coverage& second, const Eigen::AlignedBox2d& square) {
    const Change change = compare(first, second);
    const FloorGrid& grid = first.grid;
    Panel panel;
    const Plot plot = start_map(panel, "From A to B", square);
    fill_patches(panel, plot, outlines_of(change.shared_zone, grid), ink::blind);
    fill_patches(panel, plot, outlines_of(change.shared_zone & first.seen_cells, grid), ink::seen);
    fill_patches(panel, plot, outlines_of(change.gained, grid), ink::gained);
    fill_patches(panel, plot, outlines_of(change.lost, grid), ink::lost);
    finish_map(panel, plot, second);
    draw_legend(panel, {{ink::blind, "Blind in both"},
                        {ink::seen, "Seen in both"},
                        {ink::robot, "Robot B"},
                        {ink::gained, "Gained: " + area_text(grid.area_of(change.gained))},
                        {ink::lost, "Lost: " + area_text(grid.area_of(change.lost))}});
    return panel;
}

}  // namespace simrob::host::coverage

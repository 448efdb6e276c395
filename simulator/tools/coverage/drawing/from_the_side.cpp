// Sensors' beams from the side.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "tools/coverage/drawing/views.hpp"
#include "tools/coverage/phrases.hpp"

namespace simrob::host::coverage {
namespace {

constexpr const char* beam_style = R"(fill="#5a9fd4" fill-opacity="0.55" stroke="#1b3f7a" stroke-width="1")";
constexpr const char* target_top_style = R"(fill="none" stroke="#111" stroke-dasharray="4 3")";
constexpr const char* seen_floor_style = R"(fill="none" stroke="#1b3f7a" stroke-width="5")";
constexpr const char* missed_floor_style = R"(fill="none" stroke="#e69f00" stroke-width="5")";
constexpr double side_plot_height = 96;  // pixels

bool look_alike(const Layout& layout, std::size_t first, std::size_t second) {
    const auto agree = [&](double a, double b) { return std::abs(a - b) <= layout.coverage.grid.side; };
    const auto same_point = [](const Vec2& a, const Vec2& b) { return (a - b).norm() < 1e-4; };
    const auto same_stretch = [&](const Stretch& a, const Stretch& b) {
        return agree(a.from, b.from) && agree(a.to, b.to);
    };
    const SideView& one = layout.side_views[first];
    const SideView& other = layout.side_views[second];
    return std::ranges::equal(one.beam, other.beam, same_point) &&
           std::ranges::equal(one.ahead, other.ahead, same_stretch);
}

std::vector<std::vector<std::size_t>> group_alike(const Layout& layout) {
    std::vector<std::vector<std::size_t>> groups;
    for (std::size_t sensor = 0; sensor < layout.side_views.size(); ++sensor) {
        auto group = std::ranges::find_if(groups, [&](const auto& g) { return look_alike(layout, g.front(), sensor); });
        if (group == groups.end()) group = groups.emplace(groups.end());
        group->push_back(sensor);
    }
    return groups;
}

/// "1 front", or "1 front, and likewise 2, 5–8".
std::string name_group(const Coverage& coverage, const std::vector<std::size_t>& group) {
    std::vector<std::string> runs;
    for (std::size_t start = 1, end = 1; start < group.size(); start = ++end) {
        while (end + 1 < group.size() && group[end + 1] == group[end] + 1) {
            ++end;
        }
        runs.push_back(std::to_string(group[start] + 1) + (end > start ? fmt::format("–{}", group[end] + 1) : ""));
    }
    return fmt::format("{} {}{}{}", group.front() + 1, shortened(coverage.sensors[group.front()].spec.name, 150),
                       runs.empty() ? "" : ", and likewise ", fmt::join(runs, ", "));
}

/// Distances from behind the robot to the zone's edge, and heights to well above it.
Eigen::AlignedBox2d side_extent(std::span<const Layout> layouts) {
    double length = 0;
    double top = 0;
    for (const Layout& layout : layouts) {
        length = std::max(length, layout.coverage.zone.footprint.sizes().maxCoeff());
        top = std::max(top, layout.coverage.robot.extent.max().z());
        for (const SensorCoverage& sensor : layout.coverage.sensors) {
            top = std::max(top, sensor.pose.position.z());
        }
    }
    const double within = layouts.front().coverage.settings.within;
    const Stretch along{-1.1 * length, 1.04 * within + length / 4};
    const double true_to_scale = along.length() * side_plot_height / plot_width;
    return {Vec2(along.from, 0), Vec2(along.to, std::clamp(true_to_scale, 1.2 * top, 4 * top))};
}

void draw_floor_strip(const Plot& plot, const Layout& layout, std::size_t sensor) {
    const SideView& view = layout.side_views[sensor];
    const Vec2 foot = layout.coverage.sensors[sensor].pose.position.head<2>();
    const auto draw = [&](const std::vector<Stretch>& stretches, std::string_view style) {
        for (const auto& [from, to] : stretches) {
            const Vec2 lowered(0, 3.5);
            const double end = std::min(to, plot.shown.max().x());
            if (from < end) plot.canvas.line({plot.pixel({from, 0}) + lowered, plot.pixel({end, 0}) + lowered}, style);
        }
    };
    constexpr int steps = 1000;
    const auto is_in_zone = [&](double distance) {
        return layout.coverage.zone.contains(foot + distance * view.heading);
    };
    draw(stretches_where(0, plot.shown.max().x() / steps, steps, is_in_zone), missed_floor_style);
    draw(view.ahead, seen_floor_style);
}

Canvas draw_side_view(std::string_view heading, const Layout& layout, std::size_t sensor,
                      const Eigen::AlignedBox2d& shown) {
    const Coverage& coverage = layout.coverage;
    const SideView& view = layout.side_views[sensor];
    const Vec3 position = coverage.sensors[sensor].pose.position;
    Canvas panel(panel_width);
    panel.add_text(shortened(heading, 0.55 * panel_width), styles::bold);
    panel.text({panel_width - Canvas::margin, panel.height}, "seen " + distances_text(view.ahead), {}, TextAnchor::end);

    const Plot plot = Plot::add_to(panel, shown, side_plot_height);
    const double stretch = (side_plot_height / shown.sizes().y()) / (plot_width / shown.sizes().x());
    const std::string note = std::abs(stretch - 1) < 0.05 ? "" : fmt::format("; heights are drawn × {:.1f}", stretch);
    plot.draw_axes({"distance from the sensor (m)" + note}, {"height (m)"});
    draw_robot(plot, coverage.robot, {position.x(), position.y(), 0}, {view.heading.x(), view.heading.y(), 0},
               Vec3::UnitZ());
    plot.fill({view.beam}, beam_style);
    draw_floor_strip(plot, layout, sensor);
    if (const double top = coverage.settings.target.height; top < shown.max().y()) {
        plot.line({{0, top}, {shown.max().x(), top}}, target_top_style);
    }
    panel.disc(plot.pixel({0, std::max(position.z(), 0.0)}), 2.5, sensor_style);
    return panel;
}

}  // namespace

void add_side_views(Canvas& page, std::span<const Layout> layouts) {
    const Eigen::AlignedBox2d shown = side_extent(layouts);
    std::vector<Canvas> panels;
    for (std::size_t i = 0; i < layouts.size(); ++i) {
        std::size_t place = i;  // in a comparison, each layout has a column
        for (const std::vector<std::size_t>& group : group_alike(layouts[i])) {
            panels.resize(std::max(panels.size(), place + 1), Canvas(panel_width));
            panels[place] = draw_side_view(label_of(layouts, i) + name_group(layouts[i].coverage, group), layouts[i],
                                           group.front(), shown);
            place += layouts.size();
        }
    }
    if (panels.empty()) return;
    const Target& target = layouts.front().coverage.settings.target;
    std::vector<LegendEntry> entries{{beam_style, "Beam"},
                                     {seen_floor_style, fmt::format("A {} here is seen", target.name), true},
                                     {missed_floor_style, fmt::format("A {} here is missed", target.name), true}};
    if (target.height < shown.max().y()) {
        entries.push_back({target_top_style, fmt::format("Its top, at {} m", rounded(target.height)), true});
    }
    page.add_text("From the side, along each sensor's axis", styles::heading);
    page.add_legend(entries);
    page.height += Canvas::line_height / 2;
    page.add_panels(panels);
}

}  // namespace simrob::host::coverage

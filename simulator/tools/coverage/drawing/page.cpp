#include "tools/coverage/drawing/page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tools/coverage/drawing/views.hpp"
#include "tools/coverage/phrases.hpp"

namespace simrob::host::coverage {
namespace {

void draw_table(Canvas& panel, const Table& table) {
    constexpr double column_width = 88;
    constexpr double right = panel_width - Canvas::margin;
    for (const auto& row : table) {
        const bool is_heading = &row == &table.front();
        const std::string_view style = is_heading ? styles::bold : "";
        const double numbers_width = column_width * static_cast<double>(row.size() - 1);
        panel.add_text(shortened(row.front(), right - Canvas::margin - numbers_width), style);
        for (std::size_t column = 1; column < row.size(); ++column) {
            const double x = right - numbers_width + column_width * static_cast<double>(column);
            panel.text({x, panel.height}, row[column], style, TextAnchor::end);
        }
        if (is_heading) panel.line({{Canvas::margin, panel.height + 4}, {right, panel.height + 4}}, styles::rule);
    }
    panel.height += Canvas::line_height / 2;
}

void draw_listing(Canvas& panel, const Listing& listing) {
    constexpr std::size_t most_items = 24;
    constexpr double room = panel_width - 2 * Canvas::margin;
    std::vector<std::string> items = listing.items;
    if (items.size() > most_items) {
        items.resize(most_items);
        items.back() = fmt::format("and {} more", listing.items.size() - most_items + 1);
    }
    panel.add_text(listing.heading, styles::bold);
    std::string line;
    for (const std::string& item : items) {
        const std::string longer = fmt::format("{}{}{}", line, line.empty() ? "" : ", ", shortened(item, 0.9 * room));
        const bool fits = text_width(longer) <= room;
        if (!fits) panel.add_text(line + ",");
        line = fits ? longer : shortened(item, 0.9 * room);
    }
    panel.add_text(line);
    panel.height += Canvas::line_height / 2;
}

void draw_details(Canvas& panel, const Coverage& coverage) {
    if (coverage.sensors.empty()) {
        panel.add_text("This robot has no sonar, infrared or laser.");
        panel.height += Canvas::line_height / 2;
    } else {
        draw_table(panel, sensor_table(coverage));
    }
    for (const Listing& listing : listings_of(coverage)) {
        draw_listing(panel, listing);
    }
}

}  // namespace

void draw_robot(const Plot& plot, const RobotModel& robot, const Vec3& origin, const Vec3& right, const Vec3& up) {
    std::vector<PlacedShape> solids;
    for (const Link& link : robot.links) {
        for (const PlacedShape& part : link.shapes) {
            solids.push_back({part.shape, Pose{-origin} * link.rest * part.pose});
        }
    }
    const Vec3 to_viewer = right.cross(up);
    std::ranges::stable_sort(solids, {}, [&](const PlacedShape& solid) { return solid.pose.position.dot(to_viewer); });
    for (const PlacedShape& solid : solids) {
        plot.fill({silhouette_of(solid, right, up)}, robot_style);
    }
}

std::string as_svg(std::span<const Layout> layouts) {
    const bool compares = layouts.size() > 1;
    const std::string title = "Sensor coverage of " + (compares ? "two layouts" : layouts.front().name);
    const bool title_names_robot = !compares && text_width(title) <= 1.2 * panel_width;
    Canvas page(2 * panel_width);
    page.height = 10;
    page.add_text(compares || title_names_robot ? title : "Sensor coverage", R"(font-size="18" font-weight="bold")");
    page.height += 3;
    for (std::size_t i = 0; !title_names_robot && i < layouts.size(); ++i) {
        page.add_text(shortened(label_of(layouts, i) + layouts[i].name, 1.9 * panel_width));
    }
    page.add_text(settings_text(layouts.front().coverage.settings));
    page.height += Canvas::line_height;

    Canvas figures(panel_width);
    draw_table(figures, figure_table(layouts));
    if (compares) {
        std::vector<Canvas> details(layouts.size(), Canvas(panel_width));
        for (std::size_t i = 0; i < layouts.size(); ++i) {
            details[i].add_text("The sensors of " + letter_of(i), styles::heading);
            draw_details(details[i], layouts[i].coverage);
        }
        page.add_panels({draw_from_above(layouts, 0), draw_from_above(layouts, 1), draw_change(layouts), figures});
        page.add_panels(details);
    } else {
        draw_details(figures, layouts.front().coverage);
        page.add_panels({draw_from_above(layouts, 0), figures});
    }
    add_side_views(page, layouts);
    return page.as_file(title);
}

}  // namespace simrob::host::coverage

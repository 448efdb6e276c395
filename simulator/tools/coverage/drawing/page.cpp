#include "tools/coverage/drawing/page.hpp"

#include <fmt/format.h>

#include "tools/coverage/drawing/from_above.hpp"
#include "tools/coverage/drawing/from_the_side.hpp"
#include "tools/coverage/phrases.hpp"

namespace simrob::host::coverage {
namespace {

void draw_table(Panel& panel, const Table& table) {
    constexpr double column_width = 88;
    constexpr double right = panel_width - panel_margin;
    for (const auto& row : table) {
        const bool is_heading = &row == &table.front();
        const std::string_view style = is_heading ? ink::bold : "";
        const double numbers_width = column_width * static_cast<double>(row.size() - 1);
        panel.write_line(shortened(row.front(), right - panel_margin - numbers_width), style);
        for (std::size_t column = 1; column < row.size(); ++column) {
            const double x = right - numbers_width + column_width * static_cast<double>(column);
            panel.text({x, panel.height}, row[column], style, Align::end);
        }
        if (is_heading) panel.line({panel_margin, panel.height + 4}, {right, panel.height + 4}, ink::rule);
    }
    panel.height += line_height / 2;
}

void draw_listing(Panel& panel, const Listing& listing) {
    constexpr std::size_t most_items = 24;
    constexpr double room = panel_width - 2 * panel_margin;
    std::vector<std::string> items = listing.items;
    if (items.size() > most_items) {
        items.resize(most_items);
        items.back() = fmt::format("and {} more", listing.items.size() - most_items + 1);
    }
    panel.write_line(listing.heading, ink::bold);
    std::string line;
    for (const std::string& item : items) {
        const std::string longer = fmt::format("{}{}{}", line, line.empty() ? "" : ", ", shortened(item, 0.9 * room));
        const bool fits = shortened(longer, room) == longer;
        if (!fits) panel.write_line(line + ",");
        line = fits ? longer : shortened(item, 0.9 * room);
    }
    panel.write_line(line);
    panel.height += line_height / 2;
}

void draw_details(Panel& panel, const Coverage& coverage) {
    if (coverage.sensors.empty()) {
        panel.write_line("This robot has no sonar, infrared or laser.");
        panel.height += line_height / 2;
    } else {
        draw_table(panel, sensor_table(coverage));
    }
    for (const Listing& listing : listings_of(coverage)) {
        draw_listing(panel, listing);
    }
}

void append_side_views(Panel& page, std::span<const Layout> layouts, const std::vector<Panel>& left,
                       const std::vector<Panel>& right) {
    if (left.empty() && right.empty()) return;
    page.append_row({draw_side_legend(layouts)});
    for (std::size_t row = 0; row < std::max(left.size(), right.size()); ++row) {
        page.append_row({row < left.size() ? left[row] : Panel(), row < right.size() ? right[row] : Panel()});
    }
}

void draw_one_layout(Panel& page, std::span<const Layout> layouts) {
    const Coverage& coverage = layouts.front().coverage;
    Panel numbers;
    draw_table(numbers, figure_table(layouts));
    draw_details(numbers, coverage);
    page.append_row({draw_from_above("From above", coverage, square_around(coverage, coverage)), numbers});

    std::array<std::vector<Panel>, 2> columns;
    for (const Panel& view : draw_from_the_side(layouts, 0)) {
        columns.at(columns[0].size() - columns[1].size()).push_back(view);
    }
    append_side_views(page, layouts, columns[0], columns[1]);
}

void draw_two_layouts(Panel& page, std::span<const Layout> layouts) {
    const Coverage& first = layouts.front().coverage;
    const Coverage& second = layouts.back().coverage;
    const Eigen::AlignedBox2d square = square_around(first, second);
    std::vector<Panel> maps;
    std::vector<Panel> details(layouts.size());
    for (std::size_t i = 0; i < layouts.size(); ++i) {
        maps.push_back(draw_from_above(letter_of(i) + ", from above", layouts[i].coverage, square));
        details[i].write_line("The sensors of " + letter_of(i), ink::heading);
        draw_details(details[i], layouts[i].coverage);
    }
    Panel figures;
    draw_table(figures, figure_table(layouts));
    page.append_row(maps);
    page.append_row({draw_change(first, second, square), figures});
    page.append_row(details);
    append_side_views(page, layouts, draw_from_the_side(layouts, 0), draw_from_the_side(layouts, 1));
}

}  // namespace

std::string as_svg(std::span<const Layout> layouts) {
    const bool compares = layouts.size() > 1;
    const std::string title = "Sensor coverage of " + (compares ? "two layouts" : layouts.front().name);
    const bool title_names_robot = !compares && shortened(title, 1.2 * panel_width) == title;
    Panel page;
    page.height = 10;
    page.write_line(compares || title_names_robot ? title : "Sensor coverage", R"(font-size="18" font-weight="bold")");
    page.height += 3;
    for (std::size_t i = 0; !title_names_robot && i < layouts.size(); ++i) {
        page.write_line(shortened(label_of(layouts, i) + layouts[i].name, 1.9 * panel_width));
    }
    page.write_line(settings_text(layouts.front().coverage.settings));
    page.height += line_height;
    if (compares) {
        draw_two_layouts(page, layouts);
    } else {
        draw_one_layout(page, layouts);
    }
    return page.as_document(2 * panel_width, title);
}

}  // namespace simrob::host::coverage

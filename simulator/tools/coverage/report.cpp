#include "tools/coverage/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "tools/coverage/phrases.hpp"
#include "tools/report/plain_text.hpp"

namespace simrob::host::coverage {
namespace {

std::string in_columns(const Table& table) {
    std::vector<std::size_t> widths(table.front().size());
    for (const auto& row : table) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], first_line(row[column]).size());
        }
    }
    std::string text;
    for (const auto& row : table) {
        text += fmt::format("{:<{}}", first_line(row.front()), widths.front());
        for (std::size_t column = 1; column < row.size(); ++column) {
            text += fmt::format("  {:>{}}", row[column], widths[column]);
        }
        text += '\n';
    }
    return text;
}

std::string details_of(const Layout& layout) {
    Table sensors = sensor_table(layout.coverage);
    sensors.front().emplace_back("Along its axis");
    for (std::size_t sensor = 0; sensor < layout.side_views.size(); ++sensor) {
        sensors[sensor + 1].push_back(distances_text(layout.side_views[sensor].ahead));
    }
    std::string text = layout.coverage.sensors.empty() ? "" : in_columns(sensors) + '\n';
    for (const auto& [heading, items] : listings_of(layout.coverage)) {
        text += printable(fmt::format("{}: {}\n", heading, fmt::join(items, ", ")));
    }
    return text;
}

}  // namespace

std::string as_report(std::span<const Layout> layouts) {
    const Coverage& first = layouts.front().coverage;
    std::string text = settings_text(first.settings) + "\n\n";
    if (layouts.size() == 1) return text + in_columns(figure_table(layouts)) + '\n' + details_of(layouts.front());

    for (std::size_t i = 0; i < layouts.size(); ++i) {
        text += fmt::format("{}: {}\n{}\n", letter_of(i), printable(layouts[i].name), details_of(layouts[i]));
    }
    const Change change = compare(first, layouts.back().coverage);
    return text + in_columns(figure_table(layouts)) +
           fmt::format("\nB gains {} and loses {}.\n", area_text(first.grid.area_of(change.gained)),
                       area_text(first.grid.area_of(change.lost)));
}

std::vector<std::string> warnings_about(const Layout& layout) {
    const std::string robot = printable(layout.name);
    if (layout.coverage.sensors.empty()) {
        return {fmt::format("{} has no sonar, infrared or laser, so it is blind everywhere; add one to its `sensors`",
                            robot)};
    }
    std::vector<std::string> warnings;
    for (const SensorCoverage& sensor : layout.coverage.sensors) {
        if (sensor.empty_reading == infinity) continue;
        const std::string distance =
            sensor.empty_reading > 0 ? fmt::format("at {} m", rounded(sensor.empty_reading)) : "below its least range";
        warnings.push_back(
            fmt::format("'{}' of {} meets the floor or its own robot {}, which hides what lies beyond; if that is not "
                        "meant, move or tilt it",
                        printable(sensor.spec.name), robot, distance));
    }
    return warnings;
}

}  // namespace simrob::host::coverage

#include "tools/coverage/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/results/json.hpp"
#include "tools/coverage/figures.hpp"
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

Json stretches_as_json(const std::vector<Stretch>& stretches) {
    Json json = Json::array();
    for (const auto& [from, to] : stretches) {
        json.push_back(json_numbers(std::array{from, to}));
    }
    return json;
}

Json overlaps_as_json(const Coverage& result, const std::vector<Overlap>& overlaps) {
    Json json = Json::array();
    for (const Overlap& pair : overlaps) {
        const Json names = Json::array({result.sensors[pair.first].spec.name, result.sensors[pair.second].spec.name});
        json.push_back({{"sensors", names}, {"area", pair.area}});
    }
    return json;
}

Json figure_as_json(const NamedFigure& figure, double value) {
    return figure.unit == NamedFigure::Unit::count ? Json(std::lround(value)) : json_number(value);
}

Json layout_as_json(const Layout& layout) {
    const Coverage& result = layout.coverage;
    Json json{{"robot", layout.name}};
    for (const NamedFigure& figure : all_figures()) {
        json[std::string(figure.name)] = figure_as_json(figure, figure.of(result));
    }
    json.update({{"blind_bearings", stretches_as_json(result.blind_bearings)},
                 {"overlaps", overlaps_as_json(result, result.overlaps)},
                 {"cross_talk", overlaps_as_json(result, result.cross_talk())},
                 {"sensors", Json::array()}});
    for (std::size_t i = 0; i < result.sensors.size(); ++i) {
        const SensorCoverage& sensor = result.sensors[i];
        json["sensors"].push_back({{"name", sensor.spec.name},
                                   {"type", sensor.spec.kind},
                                   {"area", sensor.area},
                                   {"sole_area", sensor.sole_area},
                                   {"along_axis", stretches_as_json(layout.side_views[i].ahead)},
                                   {"empty_reading", json_number(sensor.empty_reading)}});
    }
    return json;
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
        const std::string distance = sensor.empty_reading > 0 ? fmt::format("at {} m", rounded(sensor.empty_reading))
                                                              : "below its minimum range";
        warnings.push_back(
            fmt::format("'{}' of {} sees the floor or its own robot {}, which hides everything further away; if you do "
                        "not want that, move or tilt the sensor",
                        printable(sensor.spec.name), robot, distance));
    }
    return warnings;
}

std::string as_json(std::span<const Layout> layouts) {
    const Coverage& first = layouts.front().coverage;
    const Target& target = first.settings.target;
    Json json{{"target", {{"name", target.name}, {"width", target.width}, {"height", target.height}}},
              {"within", first.settings.within},
              {"cell", first.settings.cell},
              {"floor", first.settings.has_floor}};
    json.update(layout_as_json(layouts.front()));
    if (layouts.size() == 1) return to_text(json);

    const Coverage& second = layouts.back().coverage;
    const Change change = compare(first, second);
    json["other"] = layout_as_json(layouts.back());
    json["change"] = {{"gained_area", first.grid.area_of(change.gained)},
                      {"lost_area", first.grid.area_of(change.lost)}};
    for (const NamedFigure& figure : all_figures()) {
        json["change"][std::string(figure.name)] = figure_as_json(figure, figure.of(second) - figure.of(first));
    }
    return to_text(json);
}

}  // namespace simrob::host::coverage

#include "tools/coverage/phrases.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "tools/coverage/figures.hpp"

namespace simrob::host::coverage {
namespace {

/// With as many decimals as give `largest` some `digits`, so that a column lines up.
std::string with_digits(double number, double largest, int digits) {
    const int whole_digits = largest > 0 ? static_cast<int>(std::floor(std::log10(largest))) + 1 : digits;
    return fmt::format("{:.{}f}", number, std::clamp(digits - whole_digits, 0, 6));
}

std::string area_in(const Coverage& coverage, double area) {
    return with_digits(area, coverage.grid.area_of(coverage.zone_cells), 4) + " m²";
}

std::string degrees_text(double angle) {
    return fmt::format("{}°", std::lround(angle / degree));
}

std::string figure_text(const Coverage& coverage, const NamedFigure& figure, double value) {
    if (figure.unit == NamedFigure::Unit::area) return area_in(coverage, value);
    if (figure.unit == NamedFigure::Unit::share) return fmt::format("{:.1f}%", 100 * value);
    return figure.unit == NamedFigure::Unit::angle ? degrees_text(value) : fmt::format("{:.0f}", value);
}

std::string bearings_text(const Stretch& bearings) {
    constexpr double rounding = 1e-9;
    if (bearings.length() > 2 * pi - rounding) return "all round";
    const double end = bearings.to > pi + rounding ? bearings.to - 2 * pi : bearings.to;
    return fmt::format("{} to {}", degrees_text(bearings.from), degrees_text(end));
}

}  // namespace

std::string rounded(double number) {
    std::string text = with_digits(number, std::abs(number), 3);
    while (text.find('.') != std::string::npos && (text.ends_with('0') || text.ends_with('.'))) {
        text.pop_back();
    }
    return text == "-0" ? "0" : text;
}

std::string area_text(double area) {
    return rounded(area) + " m²";
}

std::string distances_text(const std::vector<Stretch>& stretches) {
    if (stretches.empty()) return "nowhere";
    const double farthest = stretches.back().to;
    const int decimals = farthest < 0.5 ? 3 : 2;
    return fmt::format("{:.{}f} to {:.{}f} m{}", stretches.front().from, decimals, farthest, decimals,
                       stretches.size() > 1 ? ", with gaps" : "");
}

std::string settings_text(const Settings& settings) {
    const Target& target = settings.target;
    return fmt::format("The target is a {}, {} m wide and {} m high, within {} m of the robot{}.", target.name,
                       rounded(target.width), rounded(target.height), rounded(settings.within),
                       settings.has_floor ? "" : ", with no floor");
}

std::string letter_of(std::size_t layout) {
    return layout == 0 ? "A" : "B";
}

std::string label_of(std::span<const Layout> layouts, std::size_t layout) {
    return layouts.size() > 1 ? letter_of(layout) + ": " : "";
}

Table figure_table(std::span<const Layout> layouts) {
    const Coverage& first = layouts.front().coverage;
    const bool compares = layouts.size() > 1;
    Table table{{"Figure", "Value"}};
    if (compares) table = {{"Figure", letter_of(0), letter_of(1), "Change"}};
    for (const NamedFigure& figure : all_figures()) {
        std::vector<std::string> row{std::string(figure.label)};
        for (const Layout& layout : layouts) {
            row.push_back(figure_text(first, figure, figure.of(layout.coverage)));
        }
        if (compares) {
            const double change = figure.of(layouts.back().coverage) - figure.of(first);
            const std::string size = figure_text(first, figure, std::abs(change));
            row.push_back(size == figure_text(first, figure, 0) ? size : (change < 0 ? "-" : "+") + size);
        }
        table.push_back(row);
    }
    return table;
}

Table sensor_table(const Coverage& coverage) {
    Table table{{"Sensor", "Type", "Sees", "Alone"}};
    for (const SensorCoverage& sensor : coverage.sensors) {
        table.push_back({fmt::format("{} {}", table.size(), sensor.spec.name),
                         (sensor.on_servo ? "swept " : "") + sensor.spec.kind, area_in(coverage, sensor.area),
                         area_in(coverage, sensor.sole_area)});
    }
    return table;
}

std::vector<Listing> listings_of(const Coverage& coverage) {
    Listing bearings{"Blind bearings"};
    std::ranges::transform(coverage.blind_bearings, std::back_inserter(bearings.items), bearings_text);
    Listing pairs{"Cross-talk pairs"};
    for (const Overlap& pair : coverage.cross_talk()) {
        pairs.items.push_back(
            fmt::format("{} and {}", coverage.sensors[pair.first].spec.name, coverage.sensors[pair.second].spec.name));
    }
    std::vector<Listing> listings{bearings, pairs};
    for (Listing& listing : listings) {
        if (listing.items.empty()) listing.items = {"none"};
    }
    return listings;
}

}  // namespace simrob::host::coverage

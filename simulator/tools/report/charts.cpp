#include "tools/report/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <nlohmann/json.hpp>
#include <optional>

#include "tools/report/html.hpp"
#include "tools/report/plot.hpp"

namespace simrob::host {
namespace {

/// Okabe and Ito's, which people with any colour vision can tell apart.
constexpr std::array series_colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};
constexpr double chart_width = 360;  // pixels

/// With a margin, and never without width.
std::pair<double, double> padded(double low, double high, double share) {
    const double size = std::max(std::abs(low), std::abs(high));
    const double margin = high - low > 1e-9 * size ? share * (high - low) : size > 0 ? size / 10 : 1;
    return {low - margin, high + margin};
}

Plot start_chart(Canvas& canvas, const std::string& title, const Vec2& least, const Vec2& most) {
    canvas.height = Canvas::line_height;
    canvas.text({Plot::left, canvas.height}, title, styles::bold);
    return Plot::add_to(canvas, {least, most}, 168);
}

/// Nothing unless each is a number, and all have the same unit.
std::optional<std::vector<double>> numbers_in_labels(const std::vector<std::string>& labels) {
    std::vector<double> numbers(labels.size());
    std::optional<std::string> unit;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const auto [rest, error] = std::from_chars(labels[i].data(), labels[i].data() + labels[i].size(), numbers[i]);
        if (error != std::errc() || !std::isfinite(numbers[i]) || unit.value_or(rest) != rest) return std::nullopt;
        unit = rest;
    }
    return numbers;
}

/// Keeps the end, which is where the names of files differ.
std::string label_within(const std::string& label, std::size_t bytes) {
    if (label.size() <= bytes) return label;
    const auto starts_letter = [](char byte) { return (byte & 0xC0) != 0x80; };
    return "…" +
           std::string(std::find_if(label.end() - std::ptrdiff_t(bytes - 1), label.end(), starts_letter), label.end());
}

}  // namespace

std::string legend_of(const std::vector<std::string>& series) {
    if (series.size() < 2) return {};
    nlohmann::json values{{"count", series.size()}, {"has_more", series.size() > series_colours.size()}};
    for (std::size_t i = 0; i < std::min(series.size(), series_colours.size()); ++i) {
        values["series"].push_back({{"colour", series_colours.at(i)}, {"name", series[i]}});
    }
    return render_html(R"({{#has_more}}<p class="note">The first 6 of {{count}} are plotted.</p>{{/has_more}}
<p class="legend">{{#series}}<span><i style="background:{{colour}}"></i>{{name}}</span> {{/series}}</p>)",
                       values);
}

std::string curve_chart(const std::string& title, const std::string& key, const std::vector<std::string>& labels,
                        std::vector<std::vector<CurvePoint>> series, bool is_share) {
    series.resize(std::min(series.size(), series_colours.size()));
    const std::optional<std::vector<double>> numbers = numbers_in_labels(labels);
    const auto x_of = [&](std::size_t place) { return numbers ? (*numbers)[place] : static_cast<double>(place); };
    const double scale = is_share ? 100 : 1;
    std::vector<double> heights;
    for (std::vector<CurvePoint>& points : series) {
        std::erase_if(points, [](const CurvePoint& point) { return !std::isfinite(point.estimate.value); });
        std::ranges::sort(points, {}, [&](const CurvePoint& point) { return x_of(point.place); });
        for (const auto& [place, estimate] : points) {
            heights.insert(heights.end(), {scale * estimate.low, scale * estimate.value, scale * estimate.high});
        }
    }
    std::erase_if(heights, [](double height) { return !std::isfinite(height); });
    if (heights.empty()) return {};
    std::vector<AxisTick> ticks;
    ticks.reserve(labels.size());
    for (const std::string& label : labels) {
        ticks.emplace_back(x_of(ticks.size()), label_within(label, std::max<std::size_t>(40 / labels.size(), 7)));
    }
    std::ranges::sort(ticks);
    const auto [left, right] =
        numbers ? padded(ticks.front().first, ticks.back().first, 0.08) : std::pair(-0.5, ticks.back().first + 0.5);
    const auto [bottom, top] = padded(std::ranges::min(heights), std::ranges::max(heights), 0.04);
    Canvas canvas(chart_width);
    const Plot plot = start_chart(canvas, title, {left, bottom}, {right, top});
    plot.draw_axes({.name = key, .ticks = ticks}, {.unit = is_share ? "%" : ""});

    for (std::size_t i = 0; i < series.size(); ++i) {
        const std::string style = fmt::format(R"(fill="{0}" stroke="{0}")", series_colours.at(i));
        const Vec2 aside(4 * static_cast<double>(i) - 2 * static_cast<double>(series.size() - 1), 0);  // hides no other
        Outline curve;
        for (const CurvePoint& point : series[i]) {
            const auto pixel = [&](double y) -> Vec2 { return plot.pixel({x_of(point.place), scale * y}) + aside; };
            const auto& [value, low, high] = point.estimate;
            canvas.disc(curve.emplace_back(pixel(value)), 3, style);
            if (!std::isnan(low)) canvas.line({pixel(low), pixel(high)}, style);
        }
        if (numbers)
            canvas.line(curve, fmt::format(R"(fill="none" stroke="{}" stroke-width="1.6")", series_colours.at(i)));
    }
    return canvas.as_element(title);
}

std::string histogram_chart(const std::string& title, std::vector<std::vector<double>> series) {
    series.resize(std::min(series.size(), series_colours.size()));
    std::vector<double> all;
    std::size_t largest = 0;
    for (const std::vector<double>& values : series) {
        all.insert(all.end(), values.begin(), values.end());
        largest = std::max(largest, values.size());
    }
    if (all.empty()) return {};
    // What lies beyond Tukey's outer fences is left out, so that a few wild values do not squeeze the rest into one
    // bar.
    std::ranges::sort(all);
    const double lower = all[all.size() / 4];
    const double upper = all[all.size() * 3 / 4];
    const double reach = upper > lower ? 3 * (upper - lower) : infinity;
    const auto [left, right] = padded(*std::ranges::lower_bound(all, lower - reach),
                                      *(std::ranges::upper_bound(all, upper + reach) - 1), 0.02);

    const auto bins = static_cast<std::size_t>(std::clamp(1.5 * std::sqrt(largest), 7.0, 31.0));
    const double width = (right - left) / static_cast<double>(bins);
    std::vector<std::vector<double>> heights(series.size(), std::vector<double>(bins));
    double tallest = 0;
    std::size_t beyond = all.size();
    for (std::size_t i = 0; i < series.size(); ++i) {
        for (const double value : series[i]) {
            if (value < left || value > right) continue;
            double& height = heights[i][std::min(static_cast<std::size_t>((value - left) / width), bins - 1)];
            height += 100 / static_cast<double>(series[i].size());
            tallest = std::max(tallest, height);
            --beyond;
        }
    }

    Canvas canvas(chart_width);
    const Plot plot = start_chart(canvas, title, {left, 0}, {right, 1.05 * tallest});
    plot.draw_axes({beyond > 0 ? fmt::format("and {} beyond this range", beyond) : ""}, {.unit = "%"});
    for (std::size_t i = 0; i < series.size(); ++i) {
        Outline steps{{left, 0}};
        for (const double height : heights[i]) {
            steps.insert(steps.end(), {{steps.back().x(), height}, {steps.back().x() + width, height}});
        }
        steps.emplace_back(right, 0);
        plot.line(steps, fmt::format(R"(stroke="{0}" stroke-width="1.4" fill="{0}" fill-opacity="{1:.2f}")",
                                     series_colours.at(i), 0.4 / static_cast<double>(series.size())));
    }
    return canvas.as_element(title);
}

}  // namespace simrob::host

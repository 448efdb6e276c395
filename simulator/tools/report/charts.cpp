#include "tools/report/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <optional>

#include "tools/report/markup.hpp"

namespace simrob::host {
namespace {

/// Okabe and Ito's, which people with any colour vision can tell apart.
constexpr std::array<const char*, most_series> series_colours{"#0072b2", "#d55e00", "#009e73",
                                                              "#cc79a7", "#e69f00", "#56b4e9"};

struct ChartRange {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;

    void include(double value) {
        if (!std::isfinite(value)) return;
        low = std::min(low, value);
        high = std::max(high, value);
    }

    /// With a margin, and never without width.
    ChartRange padded(double share) const {
        const double size = std::max(std::abs(low), std::abs(high));
        const double margin = high - low > 1e-9 * size ? share * (high - low) : size > 0 ? size / 10 : 1;
        return {low - margin, high + margin};
    }

    std::vector<double> round_values() const {
        const double decade = std::pow(10, std::floor(std::log10((high - low) / 4)));
        const double rough = (high - low) / 4 / decade;
        const double step = decade * (rough < 1.5 ? 1 : rough < 3.5 ? 2 : rough < 7.5 ? 5 : 10);
        std::vector<double> values;
        for (int i = 0; i < 10 && (std::ceil(low / step) + i) * step <= high; ++i) {
            values.push_back((std::ceil(low / step) + i) * step + 0.0);
        }
        return values;
    }
};

class ChartFrame {
public:
    ChartFrame(const std::string& title, const std::string& x_name, const ChartRange& across, const ChartRange& up,
               const char* y_unit)
        : across_(across), up_(up) {
        add(R"(<svg class="chart" viewBox="0 0 360 240" role="img" aria-label="{0}"><text class="title" x="{1}" y="16">{0}</text>)"
            R"(<text x="{2}" y="234" text-anchor="middle">{3}</text>)",
            escape_markup(title), left, (left + right) / 2, escape_markup(x_name));
        for (const double value : up.round_values()) {
            add(R"(<path class="grid" d="M{0} {1:.1f}H{2}"/><text x="{3}" y="{4:.1f}" text-anchor="end">{5:.6g}{6}</text>)",
                left, y(value), right, left - 6, y(value) + 4, value, y_unit);
        }
        add(R"(<path class="axis" d="M{} {}H{}"/>)", left, bottom, right);
    }

    double x(double value) const {
        return std::lerp(left, right, (value - across_.low) / (across_.high - across_.low));
    }
    double y(double value) const { return std::lerp(bottom, top, (value - up_.low) / (up_.high - up_.low)); }

    void add_tick(double value, const std::string& label) {
        add(R"(<path class="axis" d="M{0:.1f} {1}v4"/><text x="{0:.1f}" y="{2}" text-anchor="middle">{3}</text>)",
            x(value), bottom, bottom + 17, escape_markup(label));
    }

    template <typename... Values>
    void add(fmt::format_string<Values...> pattern, Values&&... values) {
        svg_ += fmt::format(pattern, std::forward<Values>(values)...);
    }

    std::string finish() const { return svg_ + "</svg>\n"; }

private:
    static constexpr double left = 56, right = 346, top = 30, bottom = 198;

    ChartRange across_;
    ChartRange up_;
    std::string svg_;
};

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

/// Leaves out or shortens labels that would run into each other.
void label_places(ChartFrame& frame, const std::vector<double>& places, const std::vector<std::string>& labels) {
    constexpr double letter_width = 6.2;
    const std::size_t longest = std::max<std::size_t>(46 / labels.size(), 7);
    std::vector<std::pair<double, double>> taken;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const std::string label =
            labels[i].size() > longest ? "…" + labels[i].substr(labels[i].size() - longest + 1) : labels[i];
        const double reach = letter_width * static_cast<double>(std::min(labels[i].size(), longest)) / 2;
        const double x = frame.x(places[i]);
        if (std::ranges::any_of(taken,
                                [&](const auto& span) { return x - reach < span.second && x + reach > span.first; }))
            continue;
        taken.emplace_back(x - reach, x + reach);
        frame.add_tick(places[i], label);
    }
}

/// Leaves out what lies beyond Tukey's outer fences, so that a few wild values do not squeeze the rest into one bar.
ChartRange usual_range(const std::vector<double>& sorted) {
    const double lower = sorted[sorted.size() / 4];
    const double upper = sorted[sorted.size() * 3 / 4];
    const double reach = upper > lower ? 3 * (upper - lower) : HUGE_VAL;
    return {*std::ranges::lower_bound(sorted, lower - reach), *(std::ranges::upper_bound(sorted, upper + reach) - 1)};
}

}  // namespace

std::string legend_of(const std::vector<std::string>& series) {
    std::string html = R"(<p class="legend">)";
    for (std::size_t i = 0; i < series.size(); ++i) {
        html += fmt::format(R"(<span><i style="background:{}"></i>{}</span> )", series_colours.at(i),
                            escape_markup(series[i]));
    }
    return series.size() > 1 ? html + "</p>\n" : "";
}

std::string curve_chart(const std::string& title, const std::string& key, const std::vector<std::string>& labels,
                        const std::vector<std::vector<CurvePoint>>& series, bool is_share) {
    const std::optional<std::vector<double>> numbers = numbers_in_labels(labels);
    std::vector<double> places(labels.size());
    std::iota(places.begin(), places.end(), 0);
    places = numbers.value_or(places);
    const double scale = is_share ? 100 : 1;
    ChartRange across;
    ChartRange up;
    for (const std::vector<CurvePoint>& points : series) {
        for (const auto& [place, estimate] : points) {
            for (const double value : {estimate.low, estimate.value, estimate.high}) {
                up.include(scale * value);
            }
        }
    }
    std::ranges::for_each(places, [&](double place) { across.include(place); });
    across = numbers ? across.padded(0.08) : ChartRange{-0.5, across.high + 0.5};
    ChartFrame frame(title, key, across, up.padded(0.04), is_share ? "%" : "");
    label_places(frame, places, labels);

    for (std::size_t i = 0; i < series.size(); ++i) {
        std::vector<CurvePoint> points = series[i];
        std::ranges::sort(points, {}, [&](const CurvePoint& point) { return places[point.place]; });
        const double aside =
            4 * (static_cast<double>(i) - static_cast<double>(series.size() - 1) / 2);  // so that none hides another
        std::string line;
        frame.add(R"(<g stroke="{0}" fill="{0}">)", series_colours.at(i));
        for (const auto& [place, estimate] : points) {
            const double x = frame.x(places[place]) + aside;
            line += fmt::format("{:.1f},{:.1f} ", x, frame.y(scale * estimate.value));
            frame.add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3"/>)", x, frame.y(scale * estimate.value));
            if (!std::isnan(estimate.low))
                frame.add(R"(<path d="M{:.1f} {:.1f}V{:.1f}"/>)", x, frame.y(scale * estimate.low),
                          frame.y(scale * estimate.high));
        }
        frame.add(R"(<polyline fill="none" stroke-width="1.6" points="{}"/></g>)", numbers ? line : "");
    }
    return frame.finish();
}

std::string histogram_chart(const std::string& title, const std::vector<std::vector<double>>& series) {
    std::vector<double> all;
    std::size_t largest = 0;
    for (const std::vector<double>& values : series) {
        all.insert(all.end(), values.begin(), values.end());
        largest = std::max(largest, values.size());
    }
    std::ranges::sort(all);
    const ChartRange across = usual_range(all).padded(0.02);
    const auto is_beyond = [&](double value) { return value < across.low || value > across.high; };
    const auto bins = static_cast<std::size_t>(std::clamp(1.5 * std::sqrt(largest), 7.0, 31.0));
    const double width = (across.high - across.low) / static_cast<double>(bins);
    std::vector<std::vector<double>> heights(series.size(), std::vector<double>(bins));
    double tallest = 0;
    for (std::size_t i = 0; i < series.size(); ++i) {
        for (const double value : series[i]) {
            if (is_beyond(value)) continue;
            double& height = heights[i][std::min(static_cast<std::size_t>((value - across.low) / width), bins - 1)];
            height += 100 / static_cast<double>(series[i].size());
            tallest = std::max(tallest, height);
        }
    }

    const auto beyond = std::ranges::count_if(all, is_beyond);
    ChartFrame frame(title, beyond > 0 ? fmt::format("and {} beyond this range", beyond) : "", across,
                     {0, 1.05 * tallest}, "%");
    for (const double value : across.round_values()) {
        frame.add_tick(value, fmt::format("{:.6g}", value));
    }
    for (std::size_t i = 0; i < series.size(); ++i) {
        std::string outline = fmt::format("M{:.1f} {:.1f}", frame.x(across.low), frame.y(0));
        for (std::size_t bin = 0; bin < bins; ++bin) {
            outline += fmt::format("V{:.1f}H{:.1f}", frame.y(heights[i][bin]),
                                   frame.x(across.low + width * static_cast<double>(bin + 1)));
        }
        frame.add(R"(<path d="{0}V{1:.1f}" stroke="{2}" stroke-width="1.4" fill="{2}" fill-opacity="{3:.2f}"/>)",
                  outline, frame.y(0), series_colours.at(i), 0.4 / static_cast<double>(series.size()));
    }
    return frame.finish();
}

}  // namespace simrob::host

// A census as a picture.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "tools/report/markup.hpp"
#include "tools/run/census.hpp"

namespace simrob::host {
namespace {

// Pixels.
constexpr double plot_left = 50;
constexpr double plot_width = 760;
constexpr double plot_height = 110;
constexpr double panel_height = 165;
constexpr double legend_width = 170;

/// The most used, which is usually home, is pale; being on the way is dark.
const char* colour_of_band(std::size_t band, std::size_t bands) {
    constexpr std::array colours{"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                 "#56b4e9", "#d55e00", "#f0e442", "#8c6bb1"};
    if (band + 1 == bands) return "#39424e";
    return band == 0 ? "#dde2e8" : colours.at((band - 1) % colours.size());
}

/// A round step between labels, in seconds.
double label_step(double duration) {
    for (const double step : {1, 5, 10, 30, 60, 300, 900, 1800, 3600, 7200, 21600}) {
        if (duration / step <= 12) return step;
    }
    return day_length * std::ceil(duration / 12 / day_length);
}

std::string time_axis(double clock, double duration) {
    const double step = label_step(duration);
    const bool shows_clock = step >= 300;
    const double first = shows_clock ? std::ceil(clock / step) * step - clock : 0;
    std::string axis;
    for (int i = 0; first + i * step <= duration + 1e-6; ++i) {
        const double time = first + i * step;
        axis += fmt::format(
            R"(<path d="M{0:.1f} {1}v4" stroke="#556070"/><text x="{0:.1f}" y="{2}" text-anchor="middle">{3}</text>)",
            plot_width * time / duration, plot_height, plot_height + 17,
            shows_clock ? clock_text(clock + time) : fmt::format("{:g} s", time));
    }
    return axis;
}

}  // namespace

std::string Census::panel_for(std::size_t profile, std::span<const std::size_t> shown) const {
    const auto people = static_cast<double>(std::ranges::count(profile_of_, profile));
    const double duration = std::max(counts_.back().time, 1.0);
    std::string panel =
        fmt::format(R"(<text y="-8" font-weight="bold" font-size="13" fill="#1c2430">{}</text>)"
                    R"(<text x="-6" y="9" text-anchor="end">{}</text><text x="-6" y="{}" text-anchor="end">0</text>)",
                    escape_markup(profiles_[profile]), people, plot_height);
    // Each band is drawn with all that lie below it, and those then cover their share.
    for (std::size_t band = 0; band < shown.size(); ++band) {
        const auto is_used = [&](const Count& count) { return count.heads[profile][shown[band]] > 0; };
        if (std::ranges::none_of(counts_, is_used)) continue;
        std::string outline;
        for (const Count& count : counts_) {
            const int heads =
                std::accumulate(shown.begin() + static_cast<std::ptrdiff_t>(band), shown.end(), 0,
                                [&](int sum, std::size_t where) { return sum + count.heads[profile][where]; });
            outline +=
                fmt::format("L{:.1f} {:.1f}", plot_width * count.time / duration, plot_height * (1 - heads / people));
        }
        panel += fmt::format(R"(<path d="M0 {0}{1}V{0}Z" fill="{2}"/>)", plot_height, outline,
                             colour_of_band(band, shown.size()));
    }
    return panel + time_axis(clock_, duration);
}

std::string Census::as_svg() const {
    constexpr double top = 32;
    constexpr double line = 20;
    const std::vector<std::size_t> shown = used_whereabouts();
    const double height =
        std::max(panel_height * static_cast<double>(profiles_.size()), top + line * static_cast<double>(shown.size()));
    std::string svg =
        fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
                    R"(font-family="sans-serif" font-size="12" fill="#556070"><title>Where people are</title>)"
                    R"(<rect width="{0}" height="{1}" fill="#fff"/>)",
                    plot_left + plot_width + legend_width, height);
    for (std::size_t profile = 0; profile < profiles_.size() && !counts_.empty(); ++profile) {
        svg += fmt::format("\n<g transform=\"translate({} {})\">{}</g>", plot_left,
                           top + panel_height * static_cast<double>(profile), panel_for(profile, shown));
    }
    for (std::size_t band = 0; band < shown.size(); ++band) {
        const double x = plot_left + plot_width + 30;
        const double y = top + line * static_cast<double>(band);
        svg +=
            fmt::format(R"(<rect x="{}" y="{}" width="13" height="13" fill="{}"/><text x="{}" y="{}">{}</text>)", x, y,
                        colour_of_band(band, shown.size()), x + 19, y + 11, escape_markup(whereabouts_[shown[band]]));
    }
    return svg + "</svg>\n";
}

}  // namespace simrob::host

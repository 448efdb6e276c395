// A census as a picture.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "tools/report/plot.hpp"
#include "tools/run/census.hpp"

namespace simrob::host {
namespace {

/// The most used, which is usually home, is pale; being on the way is dark.
std::string style_of_band(std::size_t band, std::size_t bands) {
    constexpr std::array colours{"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                 "#56b4e9", "#d55e00", "#f0e442", "#8c6bb1"};
    const char* colour = band == 0 ? "#dde2e8" : colours.at((band - 1) % colours.size());
    return fmt::format(R"(fill="{}")", band + 1 == bands ? "#39424e" : colour);
}

/// Round times of day; or for a short run none, which gives seconds.
std::vector<AxisTick> clock_ticks(double clock, double duration) {
    if (duration <= 720) return {};
    double step = day_length * std::ceil(duration / 12 / day_length);
    for (const double shorter : {21600, 7200, 3600, 1800, 900, 300}) {
        if (duration / shorter <= 12) step = shorter;
    }
    std::vector<AxisTick> ticks;
    for (auto i = std::llround(std::ceil(clock / step)); static_cast<double>(i) * step <= clock + duration + 1e-6;
         ++i) {
        ticks.emplace_back(static_cast<double>(i) * step - clock, clock_text(static_cast<double>(i) * step));
    }
    return ticks;
}

}  // namespace

std::string Census::as_svg() const {
    const std::vector<std::size_t> shown = used_whereabouts();
    std::vector<LegendEntry> legend;
    legend.reserve(shown.size());
    for (const std::size_t where : shown) {
        legend.push_back({style_of_band(legend.size(), shown.size()), whereabouts_[where]});
    }
    Canvas canvas(960);
    canvas.add_legend(legend);
    for (std::size_t profile = 0; profile < profiles_.size() && !counts_.empty(); ++profile) {
        const auto people = static_cast<double>(std::ranges::count(profile_of_, profile));
        const double duration = std::max(counts_.back().time, 1.0);
        canvas.height += Canvas::line_height / 2;
        canvas.add_text(profiles_[profile], styles::heading);
        const Plot plot = Plot::add_to(canvas, {Vec2(0, 0), Vec2(duration, people)}, 110);
        // Each band is drawn with all that lie below it, and those then cover their share.
        Outline top{{counts_.back().time, 0}, {0, 0}};
        for (const Count& count : counts_) {
            top.emplace_back(count.time, people);
        }
        for (std::size_t band = 0; band < shown.size(); ++band) {
            const Outline before = top;
            for (std::size_t i = 0; i < counts_.size(); ++i) {
                top[i + 2].y() -= counts_[i].heads[profile][shown[band]];
            }
            if (top != before) plot.fill({before}, legend[band].style);
        }
        plot.draw_axes({.unit = " s", .ticks = clock_ticks(clock_, duration)},
                       {.name = "people", .ticks = {{0, "0"}, {people, fmt::format("{}", people)}}});
    }
    canvas.height += Canvas::line_height / 2;
    canvas.width += Canvas::margin;  // for the last label
    return canvas.as_file("Where people are");
}

}  // namespace simrob::host

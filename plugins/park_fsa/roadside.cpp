#include "roadside.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

namespace park {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// What one echo proves about a gap before it and a gap after it. In the row's frame.
struct Barrier {
    double gap_ends_by;
    double gap_starts_from;
    double reach;  ///< minus infinity where there is no car
};

/// Something parked. The echo came from anywhere across the cone, so each end is only sure to the far edge.
Barrier car_at(const Echo& echo) {
    return {echo.most_along, echo.least_along, echo.reach};
}

/// An entrance or a corner: there is no kerb in the nearer part of the cone.
Barrier entrance_at(const Echo& echo, double kerb_y) {
    const auto x_at = [&](double angle) { return echo.from.x + (echo.from.y - kerb_y) * std::tan(angle); };
    const double middle = (echo.off + echo.slant) / 2;
    const double half_width = echo.sonar->half_cone - std::abs(echo.off - middle);
    return {x_at(middle - half_width), x_at(middle + half_width), -infinity};
}

/// The stretches that hold no whole barrier. How far a car reaches is taken from its first `near_end` metres.
std::vector<Gap> gaps_between(std::vector<Barrier> barriers, double near_end, double sigma, const Size& size) {
    std::ranges::sort(barriers, {}, &Barrier::gap_starts_from);
    const double end_margin = 0.022 * size.length;  // an end lies somewhere between two samples
    const auto end_at = [&](double at, auto cars) {
        GapEnd end{at, -infinity};
        for (const Barrier& barrier : cars) {
            if (std::min(std::abs(barrier.gap_starts_from - at), std::abs(barrier.gap_ends_by - at)) < near_end)
                end.reach = std::max(end.reach, barrier.reach - 1.5 * sigma);  // the greatest is partly noise
        }
        end.is_car = std::isfinite(end.reach);
        return end;
    };
    std::vector<Gap> gaps;
    double end = infinity;
    for (auto next = barriers.end(); next != barriers.begin() && --next != barriers.begin();) {
        end = std::min(end, next->gap_ends_by - end_margin);
        const double start = std::prev(next)->gap_starts_from + end_margin;
        if (end - start < size.length / 2) continue;
        gaps.push_back({.behind = end_at(start, std::ranges::subrange(barriers.begin(), next)),
                        .ahead = end_at(end, std::ranges::subrange(next, barriers.end())),
                        .bounded = true});
    }
    std::ranges::reverse(gaps);
    // A turned sonar hears the end of a car from afar, and so seems to show more gaps inside the true one.
    const auto repeats = std::ranges::unique(gaps, {}, [](const Gap& gap) { return gap.ahead.at; });
    gaps.erase(repeats.begin(), repeats.end());
    return gaps;
}

}  // namespace

void Roadside::add(const Echo& echo) {
    echoes_.insert(std::ranges::upper_bound(echoes_, echo.x, {}, &Echo::x), echo);
    const double memory = 8 * size_.length;
    while (echoes_.front().x < echo.from.x - memory) {
        echoes_.pop_front();
    }
}

double Roadside::outermost(double sigma) const {
    double y = -infinity;
    for (const Echo& echo : echoes_) {
        y = std::max(y, echo.y);
    }
    return y - 2 * sigma;  // the greatest of many is partly noise
}

std::optional<Roadside::LowLine> Roadside::low_line(double from, double to, double sigma) const {
    if (echoes_.front().x > from) return std::nullopt;
    const std::ranges::subrange echoes(std::ranges::lower_bound(echoes_, from, {}, &Echo::x),
                                       std::ranges::upper_bound(echoes_, to, {}, &Echo::x));
    double nearest = -infinity;
    for (const Echo& echo : echoes) {
        nearest = std::max(nearest, echo.y_if_kerb);
    }
    const double straightness = 0.1 * size_.length + 4 * sigma;
    const double least_pavement = 0.17 * size_.length;
    double farthest = nearest;
    double nearest_tall = -infinity;
    double witnessed_to = -infinity;
    int low_echoes = 0;
    double heard_from = infinity;
    double heard_to = -infinity;
    for (const Echo& echo : echoes) {
        if (echo.sonar->hears_kerb_at(echo.from.y - nearest)) {
            ++low_echoes;
            heard_from = std::min(heard_from, echo.x);
            heard_to = echo.x;
            farthest = std::min(farthest, echo.y_if_kerb);
        } else if (echo.sonar->passes_over_kerb_at(echo.from.y - nearest) &&
                   echo.sonar->farthest_car > echo.from.y - nearest + least_pavement) {
            nearest_tall = std::max(nearest_tall, echo.y);
            witnessed_to = echo.x;
        }
    }
    constexpr int fewest_echoes = 3;  // one or two may be from the end of a car that the high sonar just missed
    const double two_spacings = 0.22 * size_.length;
    const bool is_all_along = low_echoes >= fewest_echoes && heard_to - heard_from > to - from - two_spacings;
    if (!is_all_along || nearest - farthest > straightness || nearest_tall > farthest - least_pavement)
        return std::nullopt;
    return LowLine{(nearest + farthest) / 2, witnessed_to == to};
}

std::optional<double> Roadside::find_kerb(double sigma) const {
    // Near a car's ends, a low sonar may hear it a little sooner than a high one.
    const double least_run = 0.43 * size_.length;
    const double three_cars = 6.5 * size_.length;  // a wide cone hears no short gap between them
    const double farthest_reach = 1.15 * size_.length;
    for (const Sonar* sonar : sonars_.right) {
        const auto latest = std::ranges::find(echoes_.rbegin(), echoes_.rend(), sonar, &Echo::sonar);
        if (latest == echoes_.rend()) continue;
        const std::optional<LowLine> line = low_line(latest->x - least_run, latest->x, sigma);
        if (!line) continue;
        // What lies farther back than any parked car could reach is inside an entrance, or beyond the pavement.
        const double depth = outermost(sigma) - line->y;
        if (depth > farthest_reach) continue;
        // Without a witness, a kerb is known by lying a car's width behind something, or by being longer than three.
        if (line->is_witnessed || depth > size_.narrowest_car() || low_line(latest->x - three_cars, latest->x, sigma))
            return line->y;
    }
    return std::nullopt;
}

std::vector<Gap> Roadside::find_gaps(std::optional<double> kerb_y, double sigma) const {
    const double usual_reach = 0.76 * size_.length;
    const double kerb = kerb_y ? *kerb_y : outermost(sigma) - usual_reach;
    if (echoes_.empty() || std::isinf(kerb)) return {};
    const double tolerance = (kerb_y ? 0.14 : 0.3) * size_.length + 2 * sigma;

    // What it has not heard is a barrier too.
    const double first = echoes_.front().x;
    std::vector<Barrier> barriers{{first, first, -infinity}};
    double heard_to = first;
    double last_x = first;
    for (const Echo& echo : echoes_) {
        if (echo.x - last_x > size_.length) barriers.push_back({last_x, echo.x, -infinity});
        last_x = echo.x;
        if (echo.y > kerb + tolerance) {
            barriers.push_back(car_at(echo));
        } else if (echo.sonar->hears_kerb_at(echo.from.y - kerb) &&
                   (kerb_y || echo.sonar->hears_kerb_at(echo.from.y - kerb + tolerance))) {
            if (echo.y_if_kerb < kerb - tolerance) barriers.push_back(entrance_at(echo, kerb));
            heard_to = echo.x;
        }
    }
    // Behind the last barrier, the gap runs as far as the kerb has been heard.
    barriers.push_back({infinity, infinity, -infinity});

    std::vector<Gap> gaps = gaps_between(std::move(barriers), 1.1 * size_.length, sigma, size_);
    for (Gap& gap : gaps) {
        gap.bounded = std::isfinite(gap.ahead.at) && (gap.behind.is_car || gap.behind.at > first + size_.length / 4);
        gap.kerb_y = kerb_y ? kerb : std::max(gap.behind.reach, gap.ahead.reach) - usual_reach;
        if (std::isinf(gap.ahead.at)) gap.ahead = {heard_to, std::max(outermost(sigma), kerb + usual_reach)};
        for (GapEnd* end : {&gap.behind, &gap.ahead}) {
            end->reach = std::max(end->reach, kerb + size_.width / 2);
        }
    }
    std::erase_if(gaps, [&](const Gap& gap) { return !kerb_y && !(gap.behind.is_car && gap.ahead.is_car); });
    return gaps;
}

std::vector<Gap> Roadside::find_bays(double tilt, double sigma) const {
    const double back_y = outermost(sigma) - 1.1 * size_.length * std::cos(tilt);
    std::vector<Barrier> barriers;
    for (const Echo& echo : echoes_) {
        if (echo.y > back_y) barriers.push_back(car_at(echo));
    }
    std::vector<Gap> gaps = gaps_between(barriers, 0.45 * size_.length, sigma, size_);
    // The wide cone of one far echo may span a whole gap, so each car needs an echo that can only be its own.
    std::erase_if(gaps, [&](const Gap& gap) {
        const double middle = (gap.behind.at + gap.ahead.at) / 2;
        return std::ranges::none_of(barriers, [&](const Barrier& one) { return one.gap_ends_by < middle; }) ||
               std::ranges::none_of(barriers, [&](const Barrier& one) { return one.gap_starts_from > middle; });
    });
    for (Gap& gap : gaps) {
        gap.tilt = tilt;
    }
    return gaps;
}

}  // namespace park

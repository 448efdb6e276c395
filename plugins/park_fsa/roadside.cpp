#include "roadside.hpp"

#include <algorithm>
#include <limits>
#include <ranges>
#include <span>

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

/// How far a car reaches is taken from those of its barriers that lie within `near` of its end.
GapEnd end_at(double at, std::span<const Barrier> barriers, double near, double sigma) {
    GapEnd end{at, -infinity};
    for (const Barrier& barrier : barriers) {
        if (std::min(std::abs(barrier.gap_starts_from - at), std::abs(barrier.gap_ends_by - at)) < near)
            end.reach = std::max(end.reach, barrier.reach - 1.5 * sigma);  // the greatest is partly noise
    }
    end.is_car = std::isfinite(end.reach);
    return end;
}

/// The stretches that hold no whole barrier. The last has no end. It sorts the barriers.
std::vector<Gap> gaps_between(std::vector<Barrier>& barriers, double near, double sigma, const Size& size) {
    if (barriers.empty()) return {};
    std::ranges::sort(barriers, {}, &Barrier::gap_starts_from);
    const double end_margin = 0.022 * size.length;  // an end lies somewhere between two samples
    struct Stretch {
        std::size_t next;  ///< the first barrier after it
        double start;
        double end;
    };
    std::vector<Stretch> stretches;
    double end = infinity;
    for (std::size_t next = barriers.size() - 1; next > 0; --next) {
        end = std::min(end, barriers[next].gap_ends_by - end_margin);
        const double start = barriers[next - 1].gap_starts_from + end_margin;
        if (end - start < 0.6 * size.length) continue;
        // A wide cone leaves many that overlap. The longest is the true one.
        if (!stretches.empty() && end > stretches.back().start) {
            if (end - start < stretches.back().end - stretches.back().start) continue;
            stretches.pop_back();
        }
        stretches.push_back({next, start, end});
    }
    std::ranges::reverse(stretches);
    stretches.push_back({barriers.size(), barriers.back().gap_starts_from + end_margin, infinity});

    std::vector<Gap> gaps;
    gaps.reserve(stretches.size());
    const std::span<const Barrier> all = barriers;
    for (const Stretch& stretch : stretches) {
        gaps.push_back({.behind = end_at(stretch.start, all.first(stretch.next), near, sigma),
                        .ahead = end_at(stretch.end, all.subspan(stretch.next), near, sigma),
                        .bounded = std::isfinite(stretch.end)});
    }
    return gaps;
}

/// The wide cone of one far echo may span a whole gap, so each car needs an echo that can only be its own.
void keep_those_between_cars(std::vector<Gap>& gaps, const std::vector<Barrier>& barriers) {
    std::erase_if(gaps, [&](const Gap& gap) {
        const double middle = (gap.behind.at + gap.ahead.at) / 2;
        const auto is_behind = [&](const Barrier& one) { return one.reach > -infinity && one.gap_ends_by < middle; };
        const auto is_ahead = [&](const Barrier& one) { return one.reach > -infinity && one.gap_starts_from > middle; };
        return !gap.behind.is_car || !gap.ahead.is_car || std::ranges::none_of(barriers, is_behind) ||
               std::ranges::none_of(barriers, is_ahead);
    });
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

std::optional<Roadside::LowLine> Roadside::low_line(double from, double to, double straightness) const {
    if (echoes_.front().x > from) return std::nullopt;
    const std::ranges::subrange echoes(std::ranges::lower_bound(echoes_, from, {}, &Echo::x),
                                       std::ranges::upper_bound(echoes_, to, {}, &Echo::x));
    double nearest = -infinity;
    for (const Echo& echo : echoes) {
        nearest = std::max(nearest, echo.y_if_kerb);
    }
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
        } else if (echo.sonar->passes_over_kerb_at(echo.from.y - nearest) && std::abs(echo.slant) < 30 * degree &&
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
        const std::optional<LowLine> line = low_line(latest->x - least_run, latest->x, 0.1 * size_.length + 4 * sigma);
        if (!line) continue;
        // What lies farther back than any parked car could reach is inside an entrance, or beyond the pavement.
        const double depth = outermost(sigma) - line->y;
        if (depth > farthest_reach) continue;
        // Without a witness, a kerb is known by lying a car's width behind something, or by being longer than three.
        if (line->is_witnessed || depth > size_.narrowest_car() ||
            low_line(latest->x - three_cars, latest->x, 0.04 * size_.length + 6 * sigma))
            return line->y;
    }
    return std::nullopt;
}

std::vector<std::pair<double, double>> Roadside::unheard_stretches(double row_y) const {
    const double cell = 0.15 * size_.length;
    const double origin = echoes_.front().x;
    std::vector<bool> is_heard(static_cast<std::size_t>((echoes_.back().x - origin) / cell) + 1);
    for (const Echo& echo : echoes_) {
        const double across = std::max(echo.from.y - row_y, 0.0);
        const double place = (echo.from.x + across * echo.tan_slant - origin) / cell;
        if (across < echo.sonar->farthest_car && place >= 0 && place < static_cast<double>(is_heard.size()))
            is_heard[static_cast<std::size_t>(place)] = true;
    }
    std::vector<std::pair<double, double>> stretches;
    double heard_to = -infinity;
    for (std::size_t i = 0; i < is_heard.size(); ++i) {
        const double x = origin + cell * static_cast<double>(i);
        if (!is_heard[i]) continue;
        if (x - heard_to > 2.5 * cell) stretches.emplace_back(heard_to, x);
        heard_to = x + cell;
    }
    if (stretches.empty()) stretches.emplace_back(-infinity, echoes_.back().x);
    return stretches;
}

std::vector<Gap> Roadside::find_gaps(std::optional<double> kerb_y, double sigma) const {
    const double usual_reach = 0.76 * size_.length;
    const double row_y = outermost(sigma);
    const double kerb = kerb_y.value_or(row_y - usual_reach);
    if (echoes_.empty() || std::isinf(kerb)) return {};
    const double tolerance = std::min((kerb_y ? 0.13 : 0.3) * size_.length + 3 * sigma, 0.8 * size_.narrowest_car());

    std::vector<Barrier> barriers;
    for (const auto& [from, to] : unheard_stretches(row_y)) {
        barriers.push_back({from, to, -infinity});
    }
    const double first = barriers.front().gap_starts_from;
    double heard_to = first;
    for (const Echo& echo : echoes_) {
        if (echo.y > kerb + tolerance) {
            barriers.push_back(car_at(echo));
        } else if (echo.sonar->hears_kerb_at(echo.from.y - kerb) &&
                   (kerb_y || echo.sonar->hears_kerb_at(echo.from.y - kerb + tolerance))) {
            if (echo.y_if_kerb < kerb - tolerance) barriers.push_back(entrance_at(echo, kerb));
            heard_to = echo.x;
        }
    }

    std::vector<Gap> gaps = gaps_between(barriers, 1.1 * size_.length, sigma, size_);
    if (!kerb_y) keep_those_between_cars(gaps, barriers);
    for (Gap& gap : gaps) {
        gap.bounded = gap.bounded && (gap.behind.is_car || gap.behind.at > first + size_.length / 4);
        // A guess had better be too near than too far.
        gap.kerb_y = kerb_y ? kerb : std::min(gap.behind.reach, gap.ahead.reach) - 0.9 * usual_reach;
        // The last gap runs as far as the kerb has been heard, and any car may stand beyond that.
        if (std::isinf(gap.ahead.at)) gap.ahead = {heard_to, std::max(row_y, kerb + usual_reach)};
        for (GapEnd* end : {&gap.behind, &gap.ahead}) {
            end->reach = std::max(end->reach, kerb + size_.width / 2);
        }
    }
    return gaps;
}

std::vector<Gap> Roadside::find_bays(double tilt, double sigma) const {
    const double back_y = outermost(sigma) - 1.1 * size_.length * std::cos(tilt);
    std::vector<Barrier> barriers;
    for (const Echo& echo : echoes_) {
        if (echo.y > back_y) barriers.push_back(car_at(echo));
    }
    std::vector<Gap> gaps = gaps_between(barriers, 0.45 * size_.length, sigma, size_);
    keep_those_between_cars(gaps, barriers);
    for (Gap& gap : gaps) {
        gap.tilt = tilt;
    }
    return gaps;
}

}  // namespace park

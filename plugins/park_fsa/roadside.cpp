#include "roadside.hpp"

#include <algorithm>
#include <limits>

namespace park {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

struct LowLine {
    double y;
    bool is_witnessed;  ///< a sonar that passes over a kerb has heard nothing there
};

/// A straight line that all low sonars heard between two places, with nothing tall standing on it.
std::optional<LowLine> low_line(std::span<const Echo> all, double from, double to, const Size& size) {
    if (all.front().x() > from) return std::nullopt;
    const std::span<const Echo> echoes(std::ranges::lower_bound(all, from, {}, &Echo::x),
                                       std::ranges::upper_bound(all, to, {}, &Echo::x));
    double nearest = -infinity;
    for (const Echo& echo : echoes) {
        nearest = std::max(nearest, echo.y_if_kerb());
    }
    const double straightness = 0.13 * size.length;
    const double least_pavement = 0.17 * size.length;
    double farthest = nearest;
    double nearest_tall = -infinity;
    double witnessed_to = -infinity;
    int low_echoes = 0;
    double heard_from = infinity;
    double heard_to = -infinity;
    for (const Echo& echo : echoes) {
        if (echo.sonar->hears_kerb_at(echo.from.y - nearest)) {
            ++low_echoes;
            heard_from = std::min(heard_from, echo.x());
            heard_to = echo.x();
            farthest = std::min(farthest, echo.y_if_kerb());
        } else if (echo.sonar->passes_over_kerb_at(echo.from.y - nearest)) {
            nearest_tall = std::max(nearest_tall, echo.y());
            witnessed_to = echo.x();
        }
    }
    constexpr int fewest_echoes = 3;  // one or two may be from the end of a car that the high sonar just missed
    const double two_spacings = 0.22 * size.length;
    const bool is_all_along = low_echoes >= fewest_echoes && heard_to - heard_from > to - from - two_spacings;
    if (!is_all_along || nearest - farthest > straightness || nearest_tall > farthest - least_pavement)
        return std::nullopt;
    return LowLine{(nearest + farthest) / 2, witnessed_to == to};
}

/// Whether anything was heard more than `distance` in front of a line.
bool stands_out(std::span<const Echo> echoes, double line_y, double distance) {
    return std::ranges::any_of(echoes, [&](const Echo& echo) { return echo.y() > line_y + distance; });
}

/// What one echo proves about the ends of a gap behind it and of a gap ahead of it.
struct Barrier {
    double x;
    double gap_ends_by;
    double gap_starts_from;
    double y;
};

std::optional<Barrier> barrier_from(const Echo& echo, double kerb_y, const Size& size) {
    const double kerb_tolerance = 0.15 * size.length;
    if (echo.y() > kerb_y + kerb_tolerance) {
        // Something parked. The echo came from anywhere across the cone, so each end is only sure to the far edge.
        return Barrier{echo.x(), echo.from.x + echo.most_along, echo.from.x + echo.least_along, echo.y()};
    }
    const double across = echo.from.y - kerb_y;
    if (echo.y_if_kerb() < kerb_y - kerb_tolerance && echo.sonar->hears_kerb_at(across)) {
        // An entrance or a corner: there is no kerb in the nearer part of the cone.
        const auto x_at = [&](double angle) { return echo.from.x + across * std::tan(angle); };
        const double middle = (echo.off + echo.slant) / 2;
        const double half_width = echo.sonar->half_cone - std::abs(echo.off - middle);
        return Barrier{x_at(middle), x_at(middle - half_width), x_at(middle + half_width), kerb_y};
    }
    return std::nullopt;
}

}  // namespace

std::optional<double> find_kerb(std::span<const Echo> echoes, const Sonars& sonars, const Size& size) {
    // Near a car's ends, a low sonar may hear it a little sooner than a high one.
    const double least_run = 0.43 * size.length;
    const double three_cars = 6.5 * size.length;  // a wide cone hears no short gap between them
    const double farthest_reach = 1.15 * size.length;
    for (const Sonar* sonar : sonars.right) {
        const auto latest =
            std::find_if(echoes.rbegin(), echoes.rend(), [&](const Echo& echo) { return echo.sonar == sonar; });
        if (latest == echoes.rend()) continue;
        const double to = latest->x();
        const std::optional<LowLine> line = low_line(echoes, to - least_run, to, size);
        // What lies farther back than any parked car could reach is inside an entrance, or beyond the pavement.
        if (!line || stands_out(echoes, line->y, farthest_reach)) continue;
        // Without a witness, a kerb is known by lying a car's width behind something, or by being longer than three.
        if (line->is_witnessed || stands_out(echoes, line->y, size.narrowest_car()) ||
            low_line(echoes, to - three_cars, to, size)) {
            return line->y;
        }
    }
    return std::nullopt;
}

std::vector<Gap> find_gaps(std::span<const Echo> echoes, double kerb_y, const Size& size) {
    if (echoes.empty()) return {};
    std::vector<Barrier> barriers;
    double surveyed_to = -infinity;
    for (const Echo& echo : echoes) {
        if (const std::optional<Barrier> barrier = barrier_from(echo, kerb_y, size)) barriers.push_back(*barrier);
        if (std::isfinite(echo.range) && echo.sonar->hears_kerb_at(echo.from.y - kerb_y)) surveyed_to = echo.x();
    }
    std::ranges::stable_sort(barriers, {}, &Barrier::x);

    const double least_spacing = 0.3 * size.length;  // closer barriers are taken as one thing
    const double end_margin = 0.022 * size.length;   // an end lies somewhere between two samples
    std::vector<Gap> gaps;
    double start = echoes.front().x();
    double last_x = start;
    for (auto next = barriers.begin(); next != barriers.end(); last_x = (next++)->x) {
        if (next->x - last_x > least_spacing) {
            Gap gap{start, infinity, next != barriers.begin(), kerb_y};
            const double rear_of_car = 1.1 * size.length;
            for (auto ahead = next; ahead != barriers.end() && ahead->x < next->x + rear_of_car; ++ahead) {
                gap.end = std::min(gap.end, ahead->gap_ends_by - end_margin);
                gap.reach_ahead = std::max(gap.reach_ahead, ahead->y);
            }
            gaps.push_back(gap);
        }
        start = std::max(start, next->gap_starts_from + end_margin);
    }
    gaps.push_back({start, surveyed_to, false, kerb_y});
    return gaps;
}

}  // namespace park

#include "roadside.hpp"

#include <algorithm>
#include <limits>

namespace park {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The x of the foremost echo from a sonar that does, or does not, hear the kerb.
double foremost(std::span<const Echo> echoes, bool hears_kerb) {
    const auto found = std::find_if(echoes.rbegin(), echoes.rend(),
                                    [&](const Echo& echo) { return echo.sonar->hears_kerb == hears_kerb; });
    return found != echoes.rend() ? found->from.x : -infinity;
}

/// The y of a straight line that all low sonars heard between two places, with nothing tall standing on it.
std::optional<double> low_line(std::span<const Echo> echoes, double from, double to, const Size& size) {
    if (echoes.empty() || echoes.front().from.x > from) return std::nullopt;
    double nearest = -infinity;
    double farthest = infinity;
    double nearest_tall = -infinity;
    int low_echoes = 0;
    for (const Echo& echo : echoes) {
        if (echo.from.x < from || echo.from.x > to) continue;
        if (echo.sonar->hears_kerb) {
            ++low_echoes;
            nearest = std::max(nearest, echo.y());
            farthest = std::min(farthest, echo.y());
        } else {
            nearest_tall = std::max(nearest_tall, echo.y());
        }
    }
    const double straightness = 0.13 * size.length;
    const double least_pavement = 0.17 * size.length;
    constexpr int fewest_echoes = 3;  // one or two may be from the end of a car that the high sonar just missed
    const bool is_straight = low_echoes >= fewest_echoes && std::isfinite(nearest) && nearest - farthest < straightness;
    if (!is_straight || nearest_tall > farthest - least_pavement) return std::nullopt;
    return (nearest + farthest) / 2;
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
    const double x = echo.from.x;
    if (echo.y() > kerb_y + kerb_tolerance) {
        // Something parked. The echo came from anywhere across the cone, so each end is only sure to the far edge.
        const double spread = echo.sonar->overhang(echo.range);
        return Barrier{x, x + spread, x - spread, echo.y()};
    }
    const double kerb_range = echo.from.y - kerb_y;
    if (echo.sonar->hears_kerb && kerb_range < echo.sonar->max_range && echo.y() < kerb_y - kerb_tolerance) {
        // An entrance or a corner: there is no kerb anywhere across the cone.
        const double spread = kerb_range * std::tan(echo.sonar->half_cone);
        return Barrier{x, x - spread, x + spread, kerb_y};
    }
    return std::nullopt;
}

}  // namespace

std::optional<double> find_kerb(std::span<const Echo> echoes, const Sonars& sonars, const Size& size) {
    // Near a car's ends, a low sonar may hear it a little sooner than a high one.
    const double least_run = 0.43 * size.length;
    const double latest = foremost(echoes, true);
    if (!std::ranges::all_of(sonars.right, &Sonar::hears_kerb)) {
        const double seen_by_both = std::min(latest, foremost(echoes, false));
        const std::optional<double> line = low_line(echoes, seen_by_both - least_run, seen_by_both, size);
        // A step that lies farther back than any parked car could reach is inside an entrance.
        const double farthest_reach = 1.15 * size.length;
        return line && stands_out(echoes, *line, farthest_reach) ? std::nullopt : line;
    }

    // Without a high sonar, a kerb is known by lying a car's width behind something, or by being longer than two.
    const double two_cars = 4.35 * size.length;
    const std::optional<double> line = low_line(echoes, latest - least_run, latest, size);
    if (line && stands_out(echoes, *line, size.narrowest_car())) return line;
    return low_line(echoes, latest - two_cars, latest, size);
}

std::vector<Gap> find_gaps(std::span<const Echo> echoes, double kerb_y, const Size& size) {
    if (echoes.empty()) return {};
    std::vector<Barrier> barriers;
    for (const Echo& echo : echoes) {
        if (const std::optional<Barrier> barrier = barrier_from(echo, kerb_y, size)) barriers.push_back(*barrier);
    }

    const double least_spacing = 0.3 * size.length;  // closer barriers are taken as one thing
    const double end_margin = 0.022 * size.length;   // an end lies somewhere between two samples
    std::vector<Gap> gaps;
    double start = echoes.front().from.x;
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
    gaps.push_back({start, foremost(echoes, true), false, kerb_y});
    return gaps;
}

}  // namespace park

#include "tools/coverage/blind_bearings.hpp"

#include <algorithm>

#include "tools/coverage/zone.hpp"

namespace simrob::host::coverage {
namespace {

bool sees_on_bearing(SensorBench& bench, const Ranger& ranger, const Settings& settings, double bearing) {
    const Zone zone{bench.footprint(), settings.within};
    // In steps of a cell, a thin target could jump over a ray.
    const double step =
        ranger.half_cone > 0 ? settings.cell : std::clamp(settings.target.width / 2, settings.cell / 8, settings.cell);
    const Vec2 stride = step * Vec2(std::cos(bearing), std::sin(bearing));
    // From the outside in, since beams are widest at their far ends.
    for (int steps = static_cast<int>(zone.radius() / step); steps > 0; --steps) {
        const Vec2 place = zone.footprint.center() + steps * stride;
        if (zone.contains(place) && bench.sees_target_at(ranger, place)) return true;
    }
    return false;
}

}  // namespace

std::vector<Stretch> find_blind_bearings(SensorBench& bench, const Settings& settings) {
    const int count = static_cast<int>(std::clamp(std::round(2 * pi / settings.bearing_step), 1.0, 36000.0));
    const double step = 2 * pi / count;
    std::vector<Stretch> blind = stretches_where(-pi, step, count, [&](double bearing) {
        return std::ranges::none_of(
            bench.rangers(), [&](const Ranger& ranger) { return sees_on_bearing(bench, ranger, settings, bearing); });
    });
    const bool spans_rear = blind.size() > 1 && blind.back().to - blind.front().from > 2 * pi - step / 2;
    if (spans_rear) {
        blind.back().to = blind.front().to + 2 * pi;
        blind.erase(blind.begin());
    }
    return blind;
}

}  // namespace simrob::host::coverage

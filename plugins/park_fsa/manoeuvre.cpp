#include "manoeuvre.hpp"

#include <algorithm>

namespace park {

Manoeuvre::Manoeuvre(const SimrobRobot& robot, const Gap& gap, double parked_y, double lane_y) {
    // A little steering is kept in hand for corrections.
    radius = robot.wheelbase / std::tan(0.96 * robot.max_steer);
    const double length = Size(robot).length;
    least_x = gap.start - robot.min_x;
    most_x = gap.end - robot.max_x;

    // On the last arc the right front corner sweeps the widest circle, and must miss the corner of the car ahead.
    // If the gap's end is still unseen, that car may be as wide as the lane allows.
    const double centre_y = parked_y + radius;
    const double corner_radius = std::hypot(robot.max_x, radius - robot.min_y);
    const double reach = gap.bounded ? gap.reach_ahead : lane_y + robot.min_y;
    const double corner_below_centre = std::clamp(centre_y - reach, 0.0, radius - robot.min_y);
    const double sweep = std::sqrt(corner_radius * corner_radius - corner_below_centre * corner_below_centre);
    const double slack = gap.end - sweep - least_x;
    constexpr double room_to_align = 1.6;  // lengths; it matters where no car is ahead
    fits_ = slack > 0.03 * length && gap.length() > room_to_align * length;

    // The car ahead gets the larger share of the slack, since the rear sonar guards the one behind.
    const double rear_share = std::min(slack - std::max(0.6 * slack, 0.1 * length), 0.3 * length);
    end = {least_x + rear_share, parked_y, 0};
    rest_x = std::min((least_x + most_x) / 2, end.x + 0.5 * length);

    constexpr double steepest = 45 * degree;
    const double shift = std::max(lane_y - parked_y, 0.05 * length);
    const double slant = std::min(steepest, std::acos(std::max(1 - shift / (2 * radius), 0.0)));
    const double arc_along = radius * std::sin(slant);
    const double arc_across = radius * (1 - std::cos(slant));
    last_arc = {end.x + arc_along, parked_y + arc_across, slant};
    start = {last_arc.x + (shift - 2 * arc_across) / std::tan(slant) + arc_along, parked_y + shift, 0};
}

std::vector<Pose> Manoeuvre::path() const {
    constexpr int steps = 8;
    const auto on_arc = [&](int step) {
        const double angle = last_arc.heading * step / steps;
        return Pose{radius * std::sin(angle), radius * (1 - std::cos(angle)), angle};
    };
    std::vector<Pose> poses;
    for (int step = 0; step <= steps; ++step) {
        poses.push_back({start.x - on_arc(step).x, start.y - on_arc(step).y, on_arc(step).heading});
    }
    for (int step = steps; step >= 0; --step) {
        poses.push_back(end * on_arc(step));
    }
    return poses;
}

}  // namespace park

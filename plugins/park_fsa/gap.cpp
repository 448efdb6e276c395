#include "gap.hpp"

#include <algorithm>
#include <array>

#include "size.hpp"

namespace park {
namespace {

/// To a region that lies `x` and `y` beyond a point. Negative inside.
double distance_of(double x, double y) {
    return x > 0 && y > 0 ? std::sqrt(x * x + y * y) : std::max(x, y);
}

/// From the robot's footprint to the block behind, the block ahead and the kerb. `pose` is in the row's frame.
std::array<double, 3> clearances(const Gap& gap, const SimrobRobot& robot, const Pose& pose) {
    const double cos = std::cos(pose.heading);
    const double sin = std::sin(pose.heading);
    const auto from_corner_of = [&](const GapEnd& end) {
        const double x = cos * (end.at - pose.x) + sin * (end.reach - pose.y);
        const double y = cos * (end.reach - pose.y) - sin * (end.at - pose.x);
        return distance_of(std::max(robot.min_x - x, x - robot.max_x), std::max(robot.min_y - y, y - robot.max_y));
    };
    double behind = from_corner_of(gap.behind);
    double ahead = from_corner_of(gap.ahead);
    double kerb = HUGE_VAL;
    for (const double along : {robot.min_x, robot.max_x}) {
        for (const double across : {robot.min_y, robot.max_y}) {
            const double x = pose.x + cos * along - sin * across;
            const double y = pose.y + sin * along + cos * across;
            behind = std::min(behind, distance_of(x - gap.behind.at, y - gap.behind.reach));
            ahead = std::min(ahead, distance_of(gap.ahead.at - x, y - gap.ahead.reach));
            kerb = std::min(kerb, y - gap.kerb_y);
        }
    }
    return {behind, ahead, kerb};
}

}  // namespace

double Gap::room(const SimrobRobot& robot, const Pose& pose, Direction direction, double curvature,
                 const Margins& margins, double most) const {
    const double length = Size(robot).length;
    const std::array<double, 3> wanted{margins.behind, margins.ahead, 0.015 * length};
    const double corner_speed = 1 + std::abs(curvature) * robot.swing_radius;  // at most, beside the axle's
    const Pose start = Pose{0, 0, -tilt} * pose;

    std::array<double, 3> before = clearances(*this, robot, start);
    for (double way = 0; way < most;) {
        const double spare = std::min({before[0] - wanted[0], before[1] - wanted[1], before[2] - wanted[2]});
        const double step = std::max(spare / corner_speed, 0.01 * length);
        const std::array<double, 3> after = clearances(*this, robot, start.after(curvature, direction * (way + step)));
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            if (after[i] >= wanted[i] || after[i] >= before[i] - 0.01 * step) continue;
            return std::min(way + step * std::max(before[i] - wanted[i], 0.0) / (before[i] - after[i]), most);
        }
        before = after;
        way += step;
    }
    return most;
}

}  // namespace park

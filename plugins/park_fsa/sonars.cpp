#include "sonars.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <tuple>

namespace park {
namespace {

/// From the right side to the kerb, in robot lengths: just clear of parked cars, and as far out as a lane may be.
constexpr double nearest_lane = 1.13;
constexpr double farthest_lane = 1.75;

double slant_to_right(const Sonar& sonar) {
    return std::abs(sonar.slant_to_wall(off_square(sonar.mount.heading)));
}

void add_if_guard(std::vector<Guard>& guards, const Sonar& sonar, const SimrobRobot& robot, double bearing) {
    const double off = std::remainder(sonar.mount.heading - bearing, 360 * degree);
    const double slant = std::abs(sonar.slant_to_wall(off));
    if (slant > std::min(sonar.steepest_slant, 30 * degree)) return;
    const double margin = 0.13 * Size(robot).length;  // parked cars are passed at more than this
    double reach = sonar.max_range;
    for (const double edge : {-sonar.half_cone, sonar.half_cone}) {
        const double sideways = std::sin(sonar.mount.heading + edge);
        const double limit = sideways > 0 ? robot.max_y + margin : robot.min_y - margin;
        if (sideways != 0) reach = std::min(reach, (limit - sonar.mount.y) / sideways);
    }
    const Guard guard{&sonar, reach, std::cos(slant),
                      std::abs((bearing == 0 ? robot.max_x : robot.min_x) - sonar.mount.x)};
    if (guard.room(reach) > margin) guards.push_back(guard);
}

std::string why_none_serves(const std::vector<Sonar>& sonars, const Size& size) {
    std::ostringstream text;
    text << std::setprecision(2) << "park_fsa needs a sonar that looks to the right, low enough to hear the kerb";
    const char* separator = ": ";
    for (const Sonar& sonar : sonars) {
        text << std::exchange(separator, ", ") << '\'' << sonar.name << "' ";
        if (slant_to_right(sonar) > sonar.steepest_slant) {
            text << "looks another way";
        } else if (sonar.hears_road) {
            text << "hears the road first";
        } else if (sonar.max_range * std::cos(slant_to_right(sonar)) < nearest_lane * size.length) {
            text << "does not reach " << nearest_lane * size.length << " m across";
        } else {
            text << "passes over it";
        }
    }
    return text.str() + ". Mount one low on the right side, level and square to it";
}

}  // namespace

Sonars::Sonars(const SimrobRobot& robot, double kerb_height) {
    const Size size(robot);
    for (std::size_t i = 0; i < robot.sensor_count; ++i) {
        if (std::string(robot.sensors[i]->kind) == "sonar") all.emplace_back(robot, i, kerb_height);
    }
    for (const Sonar& sonar : all) {
        add_if_guard(front, sonar, robot, 0);
        add_if_guard(rear, sonar, robot, 180 * degree);
        if (slant_to_right(sonar) > sonar.steepest_slant || sonar.max_range <= sonar.min_range) continue;
        right.push_back(&sonar);
        const double inset = sonar.mount.y - robot.min_y;
        if (sonar.nearest_kerb - inset < farthest_lane * size.length &&
            sonar.farthest_kerb - inset > nearest_lane * size.length) {
            low.push_back(&sonar);
        }
    }
    if (low.empty()) throw std::invalid_argument(why_none_serves(all, size));
    std::ranges::sort(low, {}, [&](const Sonar* sonar) {
        return std::tuple(std::max(sonar->nearest_kerb, nearest_lane * size.length), slant_to_right(*sonar),
                          -sonar->mount.x, sonar->above_kerb);
    });
}

double Sonars::least_room() const {
    double room = 0;
    for (const std::vector<Guard>* group : {&front, &rear}) {
        for (const Guard& guard : *group) {
            room = std::max(room, guard.sonar->min_range + 3 * guard.sonar->sigma);
        }
    }
    return room;
}

}  // namespace park

#include "sonars.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <tuple>

namespace park {
namespace {

// From the robot's right side, in robot lengths.
constexpr double nearest_lane = 1.13;  ///< to the kerb, when just clear of the parked cars
constexpr double farthest_lane = 1.75;
constexpr double narrow_car = 0.55;  ///< to a narrow car, when just clear of a wide one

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

/// At some place along the usual way into a gap: a slanting line, and then an arc.
bool hears_kerb_on_way_in(const Sonar& sonar, const SimrobRobot& robot) {
    const double length = Size(robot).length;
    const double radius = robot.wheelbase / std::tan(robot.max_steer);
    Pose pose{0, 0.11 * length - robot.min_y, 0};
    while (pose.y + robot.min_y < nearest_lane * length) {
        const Pose mount = pose * sonar.mount;
        const double off = off_square(mount.heading);
        const std::optional<double> slant = sonar.slant_to_kerb(off, mount.y, -Sonar::rocking);
        if (slant && std::abs(*slant) <= sonar.steepest_slant && sonar.range_to_kerb(off, mount.y) < sonar.max_range)
            return true;
        pose = pose.after(pose.heading < 45 * degree ? 1 / radius : 0, 0.1 * length);
    }
    return false;
}

std::string why_none_hears_cars(const std::vector<Sonar>& sonars, const Size& size) {
    std::ostringstream text;
    text << std::setprecision(2) << "park_fsa needs a sonar that looks to the right, to find the gaps between cars";
    const char* separator = ": ";
    for (const Sonar& sonar : sonars) {
        text << std::exchange(separator, ", ") << '\'' << sonar.name << "' ";
        if (slant_to_right(sonar) > sonar.steepest_slant) {
            text << "looks another way";
        } else if (sonar.hears_road) {
            text << "hears the road first";
        } else {
            text << "does not reach " << narrow_car * size.length << " m from the robot's side";
        }
    }
    return text.str() + ". Mount one on the right side, horizontal and at a right angle to that side";
}

std::string why_none_hears_kerb(const std::vector<Sonar>& sonars) {
    std::string text = "park_fsa needs a sonar that hears the kerb, from the lane or on the way into a gap";
    const char* separator = ": ";
    for (const Sonar& sonar : sonars) {
        const double slant = std::min(slant_to_right(sonar),
                                      std::abs(sonar.slant_to_wall(off_square(sonar.mount.heading + 45 * degree))));
        text += std::exchange(separator, ", ") + ('\'' + sonar.name) + "' ";
        if (slant > sonar.steepest_slant) {
            text += "looks another way";
        } else if (sonar.hears_road) {
            text += "hears the road first";
        } else {
            text += sonar.above_kerb > 0 || sonar.pitch < 0 ? "passes over it" : "does not reach it";
        }
    }
    return text + ". Mount one low and horizontal, on the right side or at the rear";
}

}  // namespace

Sonars::Sonars(const SimrobRobot& robot, double kerb_height, bool needs_kerb) {
    const Size size(robot);
    for (std::size_t i = 0; i < robot.sensor_count; ++i) {
        if (std::string(robot.sensors[i]->kind) == "sonar") all.emplace_back(robot, i, kerb_height);
    }
    const auto looks_ahead = [&](const Sonar& sonar) { return std::ranges::count(front, &sonar, &Guard::sonar) > 0; };
    bool has_side_sonar = false;
    for (const Sonar& sonar : all) {
        add_if_guard(front, sonar, robot, 0);
        add_if_guard(rear, sonar, robot, 180 * degree);
        has_side_sonar = has_side_sonar || (!looks_ahead(sonar) && sonar.farthest_kerb > farthest_lane * size.length);
    }
    for (const Sonar& sonar : all) {
        // One that looks ahead would take an obstacle in the lane for a parked car, so it is the last choice.
        if (sonar.farthest_car == 0 || (has_side_sonar && looks_ahead(sonar))) continue;
        right.push_back(&sonar);
        const double inset = sonar.mount.y - robot.min_y;
        car_reach = std::max(car_reach, sonar.farthest_car - inset);
        if (sonar.nearest_kerb - inset < farthest_lane * size.length &&
            sonar.farthest_kerb - inset > nearest_lane * size.length) {
            low.push_back(&sonar);
        }
    }
    if (car_reach < narrow_car * size.length) throw std::invalid_argument(why_none_hears_cars(all, size));
    if (needs_kerb && low.empty() &&
        std::ranges::none_of(all, [&](const Sonar& sonar) { return hears_kerb_on_way_in(sonar, robot); })) {
        throw std::invalid_argument(why_none_hears_kerb(all));
    }
    std::ranges::sort(low, {}, [&](const Sonar* sonar) {
        return std::tuple(std::max(sonar->nearest_kerb, nearest_lane * size.length), slant_to_right(*sonar),
                          -sonar->mount.x, sonar->above_kerb);
    });
}

}  // namespace park

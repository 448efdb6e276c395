#include <algorithm>
#include <simrob/jordan/layout.hpp>
#include <sstream>
#include <stdexcept>

namespace simrob::jordan {
namespace {

constexpr double degree = M_PI / 180;

bool is_ranger(const SimrobSensor& sensor) {
    return sensor.max_range > 0 && sensor.value_count == 1;
}

/// Calibration may move a figure this little.
bool is_about(double value, double trained) {
    return std::abs(value - trained) <= 0.02 * trained;
}

bool is_mounted_like(const SimrobSensor& sensor, const Ranger& ranger, double robot_length) {
    const auto is_turned = [](double angle) { return std::abs(std::remainder(angle, 2 * M_PI)) > degree; };
    const double shift = std::hypot(sensor.x - ranger.at[0], sensor.y - ranger.at[1], sensor.z - ranger.at[2]);
    return is_ranger(sensor) && sensor.kind == ranger.kind && shift < 0.005 * robot_length &&
           !is_turned(sensor.yaw - ranger.yaw) && !is_turned(sensor.pitch - ranger.pitch) &&
           !is_turned(sensor.field_of_view - ranger.cone) && is_about(sensor.max_range, ranger.max_range);
}

template <typename... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
    std::ostringstream message;
    message.precision(3);
    (message << ... << parts);
    throw std::invalid_argument(message.str());
}

}  // namespace

Layout layout_of(const SimrobRobot& robot, double period) {
    if ((robot.command_forms & SIMROB_STEER) == 0) refuse("the net needs a robot that steers like a car");
    Layout layout{{}, robot.wheelbase, robot.max_steer, robot.max_x - robot.min_x, robot.max_y - robot.min_y, period};
    for (std::size_t i = 0; i < robot.sensor_count; ++i) {
        const SimrobSensor& sensor = *robot.sensors[i];
        if (!is_ranger(sensor)) continue;
        layout.rangers.push_back({sensor.name,
                                  sensor.kind,
                                  {sensor.x, sensor.y, sensor.z},
                                  sensor.yaw,
                                  sensor.pitch,
                                  sensor.field_of_view,
                                  sensor.max_range});
    }
    if (layout.rangers.empty()) refuse("the net needs a robot with a sonar or an infrared sensor");
    return layout;
}

std::vector<std::size_t> find_rangers(const Layout& trained, const SimrobRobot& robot, double period) {
    const Layout given = layout_of(robot, period);
    const auto compare = [](const char* what, double expected, double found, const char* unit) {
        if (!is_about(found, expected)) refuse("it expects ", what, " of ", expected, unit, ", not ", found, unit);
    };
    compare("a wheelbase", trained.wheelbase, given.wheelbase, " m");
    compare("a length", trained.length, given.length, " m");
    compare("a width", trained.width, given.width, " m");
    compare("a steering lock", trained.max_steer / degree, given.max_steer / degree, " deg");
    compare("a control rate", 1 / trained.period, 1 / given.period, " Hz");

    std::vector<std::size_t> places;
    const SimrobSensor* const* end = robot.sensors + robot.sensor_count;
    for (const Ranger& ranger : trained.rangers) {
        const SimrobSensor* const* found = std::find_if(robot.sensors, end, [&](const SimrobSensor* sensor) {
            return is_mounted_like(*sensor, ranger, trained.length);
        });
        if (found == end) {
            refuse("it expects a ", ranger.kind, " like '", ranger.name, "' (at [", ranger.at[0], ", ", ranger.at[1],
                   ", ", ranger.at[2], "], yaw ", ranger.yaw / degree, " deg, pitch ", ranger.pitch / degree + 0.0,
                   " deg, cone ", ranger.cone / degree, " deg, range ", ranger.max_range,
                   " m), and this robot has none");
        }
        places.push_back(static_cast<std::size_t>(found - robot.sensors));
    }
    return places;
}

}  // namespace simrob::jordan

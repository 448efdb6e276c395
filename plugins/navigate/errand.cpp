#include "errand.hpp"

namespace navigate {
namespace {

double positive(const simrob::Robot& robot, const char* param, double fallback) {
    if (const double value = robot.number_or(param, fallback); value > 0) return value;
    throw std::invalid_argument(std::string(param) + " must be more than 0");
}

template <typename Test>
bool has_sensor(const SimrobRobot& robot, Test test) {
    return std::any_of(robot.sensors, robot.sensors + robot.sensor_count,
                       [&](const SimrobSensor* sensor) { return test(*sensor); });
}

bool is_laser(const SimrobSensor& sensor) {
    return std::string(sensor.kind) == "laser";
}

bool is_ranger(const SimrobSensor& sensor) {
    return sensor.max_range > 0;
}

/// Sonars and rays leave much unseen, so a robot without a laser goes slowly.
double usual_speed(const SimrobRobot& robot) {
    // Odometry drifts less on a slow drive, since more of its errors cancel.
    if (!has_sensor(robot, is_ranger))
        return (robot.speed_noise + robot.steer_noise > 0 ? 0.2 : 0.45) * std::min(robot.max_speed, 3.0);
    double speed = 0;
    for (std::size_t i = 0; i < robot.sensor_count; ++i) {
        const SimrobSensor& sensor = *robot.sensors[i];
        const double share = is_laser(sensor) ? 0.9 : 0.45;
        speed = std::max(
            speed, std::min({share * robot.max_speed, share * 3, sensor.max_range * std::min(sensor.rate / 15, 1.0)}));
    }
    return speed;
}

std::vector<Errand::Stop> read_stops(const simrob::Robot& robot) {
    const std::vector<std::string> names = robot.names("places");
    const std::vector<double> points = robot.numbers("places");
    std::vector<Errand::Stop> stops;
    for (const std::string& name : robot.names("route")) {
        const auto index = static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
        if (index == names.size()) {
            std::string message = "the route names '" + name + "', which is not one of the `places`. Known:";
            for (const std::string& known : names) {
                message += " " + known;
            }
            throw std::invalid_argument(names.empty() ? message + " none" : message);
        }
        stops.push_back({name, {points[3 * index], points[3 * index + 1]}});
    }
    if (robot.has("goal")) stops.push_back({"goal", {robot.point("goal")[0], robot.point("goal")[1]}});
    if (stops.empty())
        throw std::invalid_argument(
            "the robot has nowhere to go; give --param 'goal=[x, y]', or `places` and a `route`");
    return stops;
}

}  // namespace

Errand::Errand(const simrob::Robot& robot)
    : stops(read_stops(robot)),
      within(positive(robot, "within", 0.7 * robot.width())),
      docking_within(positive(robot, "within", 0.05 * robot.width())),
      speed(positive(robot, "speed", usual_speed(robot.description()))),
      steering_time(robot.steers() ? 2 * robot.description().max_steer / robot.description().max_steer_rate : 0),
      has_laser(has_sensor(robot.description(), is_laser)),
      has_ranges(has_sensor(robot.description(), is_ranger)),
      has_map(robot.has("map")),
      map(has_map ? unpack_map(robot.numbers("map")) : OccupancyGrid()) {
    if (robot.has("goal_yaw")) goal_yaw = robot.number("goal_yaw");
    if (within < (goal_yaw ? 0.005 : 0.1) * robot.width()) {
        throw std::invalid_argument(
            "the robot cannot stop so exactly; make `within` at least a tenth of the robot's width, or 1/200 of the "
            "width with a `goal_yaw`");
    }
    within = std::max(within, 0.1 * robot.width());
    if (!has_ranges && !(has_map && robot.has("start"))) {
        throw std::invalid_argument(
            "this controller needs a laser, sonars or infrared sensors, or else both a `map` and a `start`. Add a "
            "sensor to the robot, as in --set 'robots.0.sensors=[{preset: lds-01, at: [0, 0, 0.5]}]'");
    }
    if (robot.has("start")) {
        if (!has_map) throw std::invalid_argument("`start` is a pose on the map; give a `map` too, or leave it out");
        const std::vector<double> pose = robot.numbers("start");
        start = Pose({pose[0], pose[1]}, pose[2]);
    }
    if (!has_map) start = Pose();

    std::vector<Vec> places;
    if (start) places.push_back(start->at);
    for (const Stop& stop : stops) {
        places.push_back(stop.place);
    }
    // Without a map, a way round may lead far from the straight line.
    const double margin = has_map ? 5 * robot.width() : 35 * robot.width();
    area = cut_out(map, places, margin, robot.width() / 8);
}

}  // namespace navigate

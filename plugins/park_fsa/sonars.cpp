#include "sonars.hpp"

#include <algorithm>
#include <tuple>

namespace park {

double property_of(const SimrobSensor& sensor, const std::string& name, double fallback) {
    for (std::size_t i = 0; i < sensor.property_count; ++i) {
        if (sensor.properties[i]->name == name) return sensor.properties[i]->value;
    }
    return fallback;
}

double Sonar::overhang(double range) const {
    constexpr double smooth_side = 5 * degree;  // from its normal, a smooth side still echoes
    return range * std::sin(range <= edge_range ? half_cone : std::min(half_cone, smooth_side));
}

Sonars::Sonars(const SimrobRobot& robot, double kerb_height) {
    for (std::size_t i = 0; i < robot.sensor_count; ++i) {
        const SimrobSensor& sensor = *robot.sensors[i];
        if (std::string(sensor.kind) != "sonar") continue;
        const double half_cone = sensor.field_of_view / 2;
        const double lower_edge = sensor.pitch + half_cone;  // below the horizontal
        constexpr double road_echoes_from = 20 * degree;
        if (lower_edge >= road_echoes_from) continue;

        const double usual_kerb_range = 1.75 * Size(robot).length;
        const double above_kerb = std::max(sensor.z - kerb_height, 0.0);
        const Sonar sonar{i,
                          {sensor.x, sensor.y, sensor.yaw},
                          half_cone,
                          sensor.sigma,
                          sensor.min_range,
                          sensor.max_range,
                          above_kerb,
                          above_kerb <= usual_kerb_range * std::tan(lower_edge),
                          property_of(sensor, "edge_range", sensor.max_range)};
        const auto covers = [&](double bearing) { return std::cos(sensor.yaw - bearing) > std::cos(half_cone); };
        if (covers(0)) front.push_back(sonar);
        if (covers(180 * degree)) rear.push_back(sonar);
        if (!covers(-90 * degree)) continue;
        slowest_rate = right.empty() ? sensor.rate : std::min(slowest_rate, sensor.rate);
        right.push_back(sonar);
    }
    std::ranges::sort(right, std::greater(),
                      [](const Sonar& sonar) { return std::tuple(sonar.mount.x, sonar.hears_kerb, sonar.above_kerb); });
    if (std::ranges::none_of(right, &Sonar::hears_kerb)) {
        throw std::invalid_argument("park_fsa needs a sonar that looks to the right, low enough to hear the kerb");
    }
}

double Sonars::least_room() const {
    double room = 0;
    for (const std::vector<Sonar>* group : {&front, &rear}) {
        for (const Sonar& sonar : *group) {
            room = std::max(room, sonar.min_range + 3 * sonar.sigma);
        }
    }
    return room;
}

double Sonars::kerb_sigma() const {
    double sigma = HUGE_VAL;
    for (const Sonar& sonar : right) {
        if (sonar.hears_kerb) sigma = std::min(sigma, sonar.sigma);
    }
    return sigma;
}

}  // namespace park

#include "sonar.hpp"

#include <algorithm>

namespace park {

double property_of(const SimrobSensor& sensor, const std::string& name, double fallback) {
    for (std::size_t i = 0; i < sensor.property_count; ++i) {
        if (sensor.properties[i]->name == name) return sensor.properties[i]->value;
    }
    return fallback;
}

Sonar::Sonar(const SimrobRobot& robot, std::size_t sensor_index, double kerb_height) : index(sensor_index) {
    const SimrobSensor& sensor = *robot.sensors[index];
    name = sensor.name;
    mount = {sensor.x, sensor.y, sensor.yaw};
    height = sensor.z;
    sill = std::min(height, 0.08 * Size(robot).length);
    waist = std::max(height, 0.35 * Size(robot).length);
    pitch = sensor.pitch;
    half_cone = sensor.field_of_view / 2;
    sigma = std::max(sensor.sigma, 0.0043 * Size(robot).length);
    rate = sensor.rate;
    min_range = sensor.min_range;
    max_range = sensor.max_range;
    above_kerb = std::max(sensor.z - kerb_height, 0.0);

    const double max_incidence = property_of(sensor, "max_incidence", 70 * degree);
    const double lower_edge = std::min(pitch + half_cone + rocking, 90 * degree);  // below the horizontal
    hears_road = lower_edge > 90 * degree - max_incidence;
    if (hears_road) max_range = std::min(max_range, 0.9 * sensor.z / std::sin(lower_edge) - 3 * sigma);

    // A sonar that states an edge range takes smooth panels for mirrors.
    edge_range = property_of(sensor, "edge_range", HUGE_VAL);
    steepest_slant = std::isfinite(edge_range) ? 5 * degree : max_incidence - 10 * degree;

    const double off = off_square(mount.heading);
    const double wall_slant = std::abs(slant_to_wall(off));
    if (wall_slant <= steepest_slant && max_range > min_range) farthest_car = max_range * std::cos(wall_slant);
    constexpr int steps = 100;
    for (int step = 1; step <= steps && wall_slant <= steepest_slant; ++step) {
        const double across = max_range * std::cos(wall_slant) * step / steps;
        if (!slant_to_kerb(off, across, rocking) && farthest_kerb == 0) clears_kerb = across;
        const std::optional<double> slant = slant_to_kerb(off, across, -rocking);
        if (!slant || std::abs(*slant) > steepest_slant || range_to_kerb(off, across) > max_range) continue;
        nearest_kerb = std::min(nearest_kerb, across);
        farthest_kerb = across;
    }
}

double Sonar::slant_to_wall(double off) const {
    return std::copysign(std::max(std::acos(std::cos(off) * std::cos(pitch)) - half_cone, 0.0), off);
}

bool Sonar::meets_flank(double slant, double range) const {
    const double z =
        height - range * std::sin(pitch) * std::sin(std::abs(slant)) / std::sin(std::abs(slant) + half_cone);
    return z >= sill && z <= waist;
}

std::optional<double> Sonar::slant_to_kerb(double off, double across, double wider) const {
    // The cone cuts the plane through the sonar and that edge in a fan. These are the axis's parts in that plane.
    const double dip = std::atan2(above_kerb, across);
    const double along = std::cos(pitch) * std::sin(off);
    const double outward = std::cos(pitch) * std::cos(off) * std::cos(dip) + std::sin(pitch) * std::sin(dip);
    const double cos_half_fan = std::cos(half_cone + wider) / std::hypot(along, outward);
    if (cos_half_fan > 1) return std::nullopt;
    const double slant = std::max(std::abs(std::atan2(along, outward)) - std::acos(cos_half_fan), 0.0);
    return slant < 90 * degree ? std::optional(std::copysign(slant, off)) : std::nullopt;
}

double Sonar::range_to_kerb(double off, double across, double wider) const {
    const std::optional<double> slant = slant_to_kerb(off, across, wider);
    return slant ? std::hypot(across, above_kerb) / std::cos(*slant) : HUGE_VAL;
}

std::optional<double> Sonar::across_to_kerb(double off, double range) const {
    // The echo lies at the kerb's height, where the cone is this wide.
    if (range <= above_kerb) return std::nullopt;
    const double dip = std::asin(above_kerb / range);
    const double cos_half_width =
        (std::cos(half_cone) - std::sin(pitch) * std::sin(dip)) / (std::cos(pitch) * std::cos(dip));
    if (std::abs(cos_half_width) > 1) return std::nullopt;
    return range * std::cos(dip) * std::cos(std::max(std::abs(off) - std::acos(cos_half_width), 0.0));
}

}  // namespace park

#include "tools/calibrate/wall_recording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/model/fields.hpp"
#include "tools/calibrate/findings.hpp"

namespace simrob::host::calibration {
namespace {

void check_standing(const SensorLog& log) {
    const PlanarPose start = reckoned_pose(log.odometry().front());
    for (const Reading& reading : log.odometry()) {
        const PlanarPose now = reckoned_pose(reading);
        if (std::hypot(now.x - start.x, now.y - start.y) > 0.005 || std::abs(now.yaw - start.yaw) > 2 * degree) {
            log.fail(fmt::format(
                "the robot moves, {:.1f} s into this recording; record it standing still, with --controller constant",
                reading.time));
        }
    }
}

/// How a beam, or the nearest part of a sonar's cone, meets a plane.
struct Hit {
    double range = infinity;
    double incidence = 0;
};

Hit hit_plane(const Vec3& axis, double half_cone, const Vec3& towards_plane, double gap) {
    const double incidence = std::max(std::acos(std::clamp(axis.dot(towards_plane), -1.0, 1.0)) - half_cone, 0.0);
    return incidence < pi / 2 ? Hit{gap / std::cos(incidence), incidence} : Hit{};
}

}  // namespace

WallRecording::WallRecording(SensorLog log, const Value& measured, const RobotModel& robot) : log_(std::move(log)) {
    const std::vector<std::pair<std::string, Vec3>> sides{
        {"ahead", Vec3::UnitX()}, {"behind", -Vec3::UnitX()}, {"left", Vec3::UnitY()}, {"right", -Vec3::UnitY()}};
    Fields fields(measured);
    for (const auto& [side, direction] : sides) {
        const Value* typed = fields.optional(side);
        if (typed == nullptr) continue;
        const double distance = rule::length.positive().read(*typed);
        const double body = std::max(direction.dot(robot.extent.min()), direction.dot(robot.extent.max()));
        if (distance < body) {
            typed->fail(fmt::format("the robot itself reaches {} that way; measure from its origin, not from its edge",
                                    with_unit(body, Dimension::length)));
        }
        walls_.push_back({direction, distance});
    }
    fields.finish();
    check_standing(log_);
}

std::optional<Pose> WallRecording::mounting(const SensorSpec& sensor, const RobotModel& robot) const {
    const Link& link = robot.links[sensor.link];
    const auto servo = std::ranges::find_if(
        robot.sensors, [&](const SensorSpec& spec) { return spec.kind == "servo" && spec.name == link.name; });
    if (servo == robot.sensors.end()) return robot.mounting(sensor);

    const std::span<const Reading> angles = log_.samples(*servo);
    const double angle = angles.empty() ? 0 : angles.back().values[0];
    const auto is_there = [&](const Reading& reading) { return std::abs(reading.values[0] - angle) < degree; };
    // The few samples from while it first turned there are dropped later, as outliers.
    if (std::ranges::count_if(angles, is_there) < std::ssize(angles) * 9 / 10) return std::nullopt;
    return link.rest * Pose{Vec3::Zero(), rotation_from(angle)} * sensor.pose;
}

std::optional<double> WallRecording::true_range(const SensorSpec& sensor, const Pose& mounting,
                                                std::size_t beam) const {
    const bool is_sonar = sensor.kind == "sonar";
    const double half_cone = is_sonar ? sensor.field_of_view / 2 : 0;
    const double widest_echo = is_sonar ? property(sensor, "max_incidence") : pi / 2;
    const Vec3 axis = mounting.rotation * sensor.direction(beam);

    Hit nearest;
    for (const auto& [direction, distance] : walls_) {
        const Hit hit = hit_plane(axis, half_cone, direction, distance - direction.dot(mounting.position));
        if (hit.incidence <= widest_echo && hit.range < nearest.range) nearest = hit;
    }
    const Hit floor = hit_plane(axis, half_cone, -Vec3::UnitZ(), mounting.position.z());
    const bool sees_floor = floor.incidence <= widest_echo && floor.range < nearest.range;

    // At more of a slant, the range tells more about how square the robot stands, or how wide the cone is.
    const bool is_square = nearest.incidence <= (is_sonar ? 30 : 45) * degree + 1e-9;
    const bool is_in_range = nearest.range > sensor.min_range && nearest.range < sensor.max_range;
    return !sees_floor && is_square && is_in_range ? std::optional(nearest.range) : std::nullopt;
}

}  // namespace simrob::host::calibration

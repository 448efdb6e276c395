#include "driving.hpp"

#include <algorithm>
#include <span>

#include "sonar.hpp"

namespace park {
namespace {

/// A motor's speed loop needs a few encoder ticks in each sample. 0 without an encoder.
double slowest_measurable_speed(const SimrobRobot& robot) {
    for (const SimrobSensor* sensor : std::span(robot.sensors, robot.sensor_count)) {
        if (std::string(sensor->kind) != "encoder") continue;
        const double tick = 360 * degree * robot.wheel_radius / property_of(*sensor, "ticks", HUGE_VAL);
        return 3 * tick * sensor->rate;
    }
    return 0;
}

}  // namespace

double follow_line(const Pose& pose, const Pose& line, Direction direction, const LineFollowing& style) {
    const Pose error = line.inverse() * pose;
    const double offset = std::abs(error.y);
    // Head for the line, but never so steeply that a comfortable turn could not straighten up in time.
    const double comfortable_radius = 1.3 * style.radius;
    const double approach = std::min({offset / style.settling_length, style.steepest_approach,
                                      std::acos(std::max(1 - offset / comfortable_radius, 0.0))});
    const double wanted_heading = -direction * std::copysign(approach, error.y);
    const double gain = 4 / style.settling_length;  // critical damping
    return std::clamp(direction * gain * (wanted_heading - error.heading), -1 / style.radius, 1 / style.radius);
}

double follow_path(const Pose& pose, const Path::Place& place, Direction direction, const Size& size) {
    return place.curvature + follow_line(pose, place.pose, direction, {0.45 * size.length, 8 * degree, size.length});
}

double land_on(const Pose& pose, double y) {
    return (1 - std::cos(pose.heading)) / std::max(pose.y - y, 1e-6);
}

double speed_to_stop(double distance, double most, const Size& size) {
    const double gentle_braking = 0.3 * size.length;  // per s^2
    constexpr double last_moment = 0.3;               // s; the final approach is exponential, since a command acts late
    const double ahead = std::max(distance, 0.0);
    return std::min({most, std::sqrt(2 * gentle_braking * ahead), ahead / last_moment});
}

simrob::Drawing drawing_of(const Path& path, const Pose& robot) {
    simrob::Drawing drawing{"plan", {}, true};
    const Pose to_robot = robot.inverse();
    constexpr int steps = 6;
    for (const Path::Arc& arc : path.arcs()) {
        for (int step = 0; step <= steps; ++step) {
            const Pose point = to_robot * arc.start.after(arc.curvature, path.direction() * arc.length * step / steps);
            drawing.points.push_back({point.x, point.y, 0.02});
        }
    }
    return drawing;
}

Pacer::Pacer(const SimrobRobot& robot)
    : robot_(robot), size_(robot), creep_(std::max(0.035 * size_.length, slowest_measurable_speed(robot))) {}

double Pacer::speed_for(const Motion& motion, std::optional<double> steer, double time) {
    // While it stands, the wheels are taken to turn as fast as they can.
    const double swing = robot_.max_steer_rate * (time - std::exchange(time_, time));
    steer_ = steer.value_or(steer_ + std::clamp(wanted_ - steer_, -swing, swing));
    wanted_ = std::clamp(std::atan(motion.curvature * robot_.wheelbase), -robot_.max_steer, robot_.max_steer);

    const double share = std::min(1.5 - std::abs(wanted_ - steer_) / (12 * degree), 1.0);
    const double speed = speed_to_stop(motion.distance, motion.top_speed, size_);
    return share > 0 ? motion.direction * std::max(share * speed, std::min(speed, creep_)) : 0;
}

}  // namespace park

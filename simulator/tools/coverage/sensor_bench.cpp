#include "tools/coverage/sensor_bench.hpp"

#include <algorithm>

#include "core/geometry/shape_queries.hpp"
#include "core/physics/robot_model.hpp"
#include "core/sensors/sensor_rig.hpp"

namespace simrob::host::coverage {
namespace {

Scenario bench_scenario(const RobotDescription& robot, const Target& target, bool has_floor) {
    Scenario scenario{.robots = {{.name = "robot", .description = robot}}, .step = 1e-3, .control_rate = 10};
    if (has_floor) scenario.world.ground = Ground();
    scenario.world.objects = {{.name = target.name,
                               .geom = {.shape = target.shape()},
                               .surface = {.roughness = target.roughness},
                               .mass = 1}};  // so that it is among the things that move
    return scenario;
}

bool is_ranger(const SensorSpec& spec) {
    return spec.kind == "sonar" || spec.kind == "infrared" || spec.kind == "laser";
}

Pose turned_by(double yaw) {
    return {Vec3::Zero(), rotation_from(yaw)};
}

/// The poses of a servo's link from one end of its range to the other, in steps of at most `step`.
std::vector<Pose> sweep_of_servo(const Servo& servo, double step) {
    const double sweep = std::min(servo.spec.most - servo.spec.least, 2 * pi);
    const int steps = std::max(1, static_cast<int>(std::ceil(sweep / step)));
    std::vector<Pose> poses;
    for (int i = 0; i <= steps; ++i) {
        poses.push_back(servo.mount * turned_by(servo.spec.least + sweep * i / steps));
    }
    return poses;
}

}  // namespace

SensorBench::SensorBench(const RobotDescription& robot, const Target& target, bool has_floor)
    : target_(target),
      world_state_(std::make_shared<Model>(bench_scenario(robot, target, has_floor))),
      models_{describe_vehicle(world_state_.vehicles.front(), world_state_.scenario().robots.front())},
      scene_(world_state_, media_),
      view_(scene_, world_state_.vehicles.front()),
      footprint_(model().extent.min().head<2>(), model().extent.max().head<2>()),
      target_radius_(target.form == Shape::Kind::box ? target.shape().half_size.head<2>().norm() : target.width / 2) {
    const SensorRig rig(scene_, 0, models_.front());  // lists the sensors in the model, with their turns
    remove_target();
    for (std::size_t i = 0; i < robot.sensors->size(); ++i) {
        if (is_ranger(model().sensors[i])) add_ranger(model().sensors[i], robot.sensors->at(i));
    }
}

void SensorBench::add_ranger(const SensorSpec& spec, Value description) {
    description.take("output");  // a range, rather than volts
    description.put(Value::scalar("1", description.location, "beams"));
    description.take("rows");
    description.take("elevation");
    Fields fields(description);
    Ranger ranger{spec, make_sensor(fields, {model(), world_state_.scenario().robots.front(), view_}).share()};
    ranger.spec.min_range = ranger.sensor->spec.min_range;
    ranger.spec.max_range = ranger.sensor->spec.max_range;
    ranger.half_cone = spec.kind == "sonar" ? spec.field_of_view / 2 : 0;
    ranger.sees_self = fields.flag("sees_self", true);

    const std::vector<Servo>& servos = view_.vehicle.servos;
    const std::size_t first_servo = model().links.size() - servos.size();
    ranger.on_servo = spec.link >= first_servo;
    ranger.at_rest = take_aim(ranger, model().mounting(spec));
    if (ranger.on_servo) {
        const double step = std::max(spec.field_of_view / 4, degree);
        for (const Pose& link : sweep_of_servo(servos[spec.link - first_servo], step)) {
            add_fans(ranger, link * spec.pose);
        }
    } else {
        add_fans(ranger, ranger.at_rest.pose);
    }
    rangers_.push_back(std::move(ranger));
}

void SensorBench::add_fans(Ranger& ranger, const Pose& pose) {
    const SensorSpec& spec = ranger.spec;
    const std::size_t beams = spec.beam_count();
    const auto beams_in_fan = static_cast<std::size_t>(std::sqrt(beams));  // the fewest tests in all
    for (std::size_t first = 0; first < beams; first += beams_in_fan) {
        const std::size_t last = std::min(first + beams_in_fan, beams) - 1;
        const double half_spread = (spec.bearing(last) - spec.bearing(first)) / 2;
        Fan fan{Wedge(pose * turned_by(spec.bearing(first) + half_spread), half_spread + ranger.half_cone)};
        for (std::size_t value = 0; value < spec.value_count; ++value) {
            if (value % beams < first || value % beams > last) continue;
            const Pose turn{Vec3::Zero(),
                            rotation_from(spec.bearing(value % beams), -std::asin(spec.direction(value).z()))};
            const Aim& aim = fan.aims.emplace_back(take_aim(ranger, pose * turn));
            fan.reach = std::max(fan.reach, std::min(aim.empty_reading, spec.max_range));
            fan.least_slope = std::min(fan.least_slope, -std::tan(aim.pose.pitch()));
        }
        if (ranger.half_cone > 0) fan.least_slope = -infinity;
        ranger.fans.push_back(std::move(fan));
    }
}

Aim SensorBench::take_aim(const Ranger& ranger, const Pose& pose) {
    return {pose, Wedge(pose, ranger.half_cone), read(ranger, pose)};
}

double SensorBench::read(const Ranger& ranger, const Pose& pose) {
    view_.pose = pose;
    ranger.sensor->sample(view_, no_noise_, reading_);
    return reading_.front();
}

void SensorBench::put_target(const Vec2& place) {
    world_state_.objects.front().pose = target_.pose_at(place, footprint_);
    scene_.moving.invalidate();
}

void SensorBench::remove_target() {
    put_target({1e7, 0});  // beyond any sensor's range
}

bool SensorBench::sees_target_at(const Ranger& ranger, const Vec2& place) {
    const bool needs_middle = ranger.half_cone > 0 && target_.echoes_from_middle();
    const Vec3& centre = world_state_.objects.front().pose.position;
    const auto sees = [&](const Aim& aim) {
        return aim.wedge.may_reach(centre.head<2>(), target_radius_) && reads_target(ranger, aim);
    };
    return std::ranges::any_of(ranger.fans, [&](const Fan& fan) {
        if (!fan.wedge.may_reach(place, needs_middle ? 0 : 2 * target_radius_)) return false;
        if (!may_reach_target(fan, place)) return false;
        put_target(place);
        return std::ranges::any_of(fan.aims, sees);
    });
}

/// False only if the fan ends before the target, or passes over it.
bool SensorBench::may_reach_target(const Fan& fan, const Vec2& place) const {
    const Vec3& origin = fan.aims.front().pose.position;
    const double distance = (place - origin.head<2>()).norm();
    const double nearest = std::max(distance - 2 * target_radius_, 0.0);
    const double lowest =
        origin.z() + fan.least_slope * (fan.least_slope > 0 ? nearest : distance + 2 * target_radius_);
    return nearest <= fan.reach && lowest <= target_.height;
}

bool SensorBench::reads_target(const Ranger& ranger, const Aim& aim) {
    constexpr double rounding = 1e-6;  // m
    if (ranger.half_cone > 0) {
        const double range = read(ranger, aim.pose);
        return std::isfinite(range) && range < aim.empty_reading - rounding;
    }
    // The reading must be right, since a triangulating ranger takes what is too close for something farther away.
    const MovingBody& target = world_state_.objects.front();
    const double distance = ray_distance(target.hull.front().placed(target.pose, target.id).solid, aim.pose.position,
                                         aim.pose.rotation.col(0));
    return distance <= ranger.spec.max_range && std::abs(read(ranger, aim.pose) - distance) < rounding;
}

std::vector<Vec3> SensorBench::beam_section(const Ranger& ranger) {
    const Aim& aim = ranger.at_rest;
    const double range =
        ranger.half_cone > 0 ? std::clamp(aim.empty_reading, 0.0, ranger.spec.max_range) : ranger.spec.max_range;
    remove_target();
    view_.pose = aim.pose;
    view_.look_around(range, ranger.sees_self);

    std::vector<Vec3> section{aim.pose.position};
    const int steps = static_cast<int>(std::ceil(ranger.half_cone / (0.25 * degree)));
    for (int step = -steps; step <= steps; ++step) {
        const double pitch = aim.pose.pitch() + ranger.half_cone * step / std::max(steps, 1);
        const Vec3 direction = rotation_from(aim.pose.yaw(), pitch).col(0);
        const double distance = view_.trace(aim.pose.position, direction, range, Ray::solid).distance;
        section.emplace_back(aim.pose.position + std::min(distance, range) * direction);
    }
    return section;
}

}  // namespace simrob::host::coverage

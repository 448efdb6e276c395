#include "sensors/sensor_rig.hpp"

#include <fmt/format.h>

#include <set>

namespace simrob {

SensorRig::SensorRig(const Arena& arena, std::size_t robot, MovingShapes& moving, RobotModel& model)
    : view_(arena.scenery, moving, arena.vehicles[robot]),
      odometry_(*arena.vehicles[robot].chassis.drive),
      wheel_angles_(model.drive.wheel_count) {
    const Scenario& scenario = arena.scenario;
    std::set<std::string> names{"odometry"};
    for (const Value& description : scenario.robots[robot].description.sensors) {
        std::unique_ptr<Sensor> sensor = make_sensor(description, model, scenario);
        const SensorSpec& spec = model.sensors.emplace_back(sensor->spec);
        if (!names.insert(spec.name).second) {
            description.fail(
                fmt::format("there is already a reading named '{}'; give this sensor another `name`", spec.name));
        }
        if (spec.kind == "encoder" && !encoder_) {
            encoder_ = channels_.size();
            encoder_ticks_ = spec.properties.front().value;
        }
        const RandomStream stream(scenario.seed, fmt::format("sensor/{}/{}", model.name, spec.name));
        channels_.push_back({std::move(sensor), Schedule(spec.rate), Noise(stream, scenario.noise)});
        readings_.push_back({std::vector<double>(spec.value_count)});
    }
    model.sensors.push_back(Odometry::spec(encoder_ ? model.sensors[*encoder_].rate : scenario.control_rate));
    odometry_schedule_ = Schedule(model.sensors.back().rate);
    readings_.push_back(odometry_.reading());
    sampled_from_.resize(readings_.size());
}

void SensorRig::sample(double time, Hash& hash) {
    for (std::size_t i = 0; i < channels_.size(); ++i) {
        auto& [sensor, schedule, noise] = channels_[i];
        if (!schedule.take_due(time)) continue;
        sampled_from_[i] = view_.pose = view_.vehicle.link_pose(sensor->spec.link) * sensor->spec.pose;
        sensor->sample(view_, noise, readings_[i].values);
        readings_[i].time = time;
        ++readings_[i].count;
        hash.add_numbers(readings_[i].values);
    }
    steer_sum_ += view_.vehicle.setpoint.steer;
    ++steer_samples_;
    if (odometry_schedule_.take_due(time)) {
        update_odometry(time);
        hash.add_numbers(readings_.back().values);
    }
}

void SensorRig::update_odometry(double time) {
    const Vehicle& vehicle = view_.vehicle;
    for (std::size_t wheel = 0; wheel < wheel_angles_.size(); ++wheel) {
        wheel_angles_[wheel] =
            encoder_ ? readings_[*encoder_].values[wheel] * 2 * pi / encoder_ticks_ : vehicle.wheels[wheel].angle;
    }
    odometry_.update(time, wheel_angles_, steer_sum_ / steer_samples_);
    steer_sum_ = 0;
    steer_samples_ = 0;
    readings_.back() = odometry_.reading();
    sampled_from_.back() = vehicle.pose;
}

}  // namespace simrob

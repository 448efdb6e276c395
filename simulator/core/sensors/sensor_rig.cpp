#include "core/sensors/sensor_rig.hpp"

#include <fmt/format.h>

#include <algorithm>
#include "core/model/prefetch.hpp"

namespace simrob::host {
namespace {

struct BuiltSensor {
    Polymorphic<Sensor> sensor;
    Flaws flaws;
    const Value* description;
};

/// Spreads the sensors that want a turn of their own evenly over their period, in the order listed.
void hand_out_turns(std::vector<BuiltSensor>& sensors, double step) {
    std::vector<BuiltSensor*> queue;
    for (BuiltSensor& built : sensors) {
        if (built.sensor->wants_own_turn) queue.push_back(&built);
    }
    const auto turns = static_cast<double>(queue.size());
    for (std::size_t turn = 0; turn < queue.size(); ++turn) {
        SensorSpec& spec = queue[turn]->sensor->spec;
        const Value& description = *queue[turn]->description;
        if (const SensorSpec& first = queue.front()->sensor->spec; spec.rate != first.rate) {
            description.fail(
                fmt::format("sequenced sonars share one rate, and '{}' has {:g} Hz; give this sonar the same rate",
                            first.name, first.rate));
        }
        if (!fits_step(turns * spec.rate, step)) {
            description.fail(
                fmt::format("{} sequenced sonars need a physics step each, so their `rate` can be at most {:g} Hz; "
                            "lower `rate` or `physics.step`",
                            turns, 1 / (turns * step)));
        }
        spec.phase = static_cast<double>(turn) / (turns * spec.rate);
    }
}

}  // namespace

SensorRig::SensorRig(Scene& scene, std::size_t robot, RobotModel& model)
    : robot_(robot),
      odometry_(*scene.world_state.vehicles[robot].chassis.drive),
      odometry_schedule_(scene.world_state.scenario().control_rate),
      wheel_angles_(model.drive.wheel_count) {
    const Scenario& scenario = scene.world_state.scenario();
    const View view = view_in(scene);
    SensorSite site{model, scenario.robots[robot], view};
    const RobotDescription& description = site.entry.description;

    constexpr std::size_t most_parts = 2000;
    for (const std::vector<Value>* parts : {description.sensors.get(), &description.servos}) {
        if (parts->size() > most_parts)
            parts->back().fail(fmt::format("one robot can have at most {} of these; use fewer", most_parts));
    }
    std::vector<BuiltSensor> sensors;
    for (const Value& item : *description.sensors) {
        Fields fields(item);
        site.number = sensors.size();
        Polymorphic<Sensor> sensor = make_sensor(fields, site);
        Flaws flaws(fields, *sensor);
        fields.finish();
        constexpr std::size_t most_values = 10'000'000;
        const SensorSpec& spec = sensor->spec;
        const auto images_under_way = static_cast<std::size_t>(1 + flaws.latency() * spec.rate);
        scene.reading_values += spec.value_count + images_under_way * spec.image.byte_count() / (4 * sizeof(double));
        if (scene.reading_values > most_values) {
            item.fail(
                fmt::format("all sensors together have more than the limit of {} values, or 320 MB of images; use "
                            "fewer robots, beams or pixels",
                            most_values));
        }
        sensors.push_back({std::move(sensor), std::move(flaws), &item});
    }
    const auto add_flawless = [&](Polymorphic<Sensor> sensor, const Value& item) {
        const Flaws none(*sensor);
        sensors.push_back({std::move(sensor), none, &item});
    };
    for (std::size_t servo = 0; servo < description.servos.size(); ++servo) {
        add_flawless(make_servo_sensor(servo, site), description.servos[servo]);
    }
    for (std::size_t limb = 0; limb < description.limbs.size(); ++limb) {
        add_flawless(make_joint_sensor(limb, site), description.limbs[limb].joint);
    }
    hand_out_turns(sensors, scenario.step);
    model.sensors.reserve(sensors.size() + 1);
    channels_.reserve(sensors.size());
    for (BuiltSensor& built : sensors) {
        add(std::move(built.sensor), std::move(built.flaws), *built.description, scenario, model);
    }

    model.sensors.push_back(Odometry::spec(encoder_ ? model.sensors[*encoder_].rate : scenario.control_rate));
    readings_.reserve(channels_.size() + 1);
    readings_.resize(channels_.size());
    readings_.push_back(odometry_.reading());
}

void SensorRig::add(Polymorphic<Sensor> sensor, Flaws flaws, const Value& description, const Scenario& scenario,
                    RobotModel& model) {
    const SensorSpec& spec = sensor->spec;
    if (spec.name == "odometry" || std::ranges::count(model.sensors, spec.name, &SensorSpec::name) > 0) {
        description.fail(fmt::format("there is already a reading named '{}'; give this one another `name`", spec.name));
    }
    if (spec.kind == "encoder" && !encoder_) {
        encoder_ = channels_.size();
        encoder_ticks_ = spec.properties.front().value;
    }
    model.sensors.push_back(spec);
    if (sensor->actuator) model.actuators.push_back(*sensor->actuator);

    const Noise noise(RandomStream(scenario.seed, fmt::format("sensor/{}/{}", model.name, spec.name)), scenario.noise);
    channels_.emplace_back(std::move(sensor), std::move(flaws), noise);
}

bool SensorRig::prepare(Scene& scene) {
    steer_sum_ += scene.world_state.vehicles[robot_].setpoint.steer;
    ++steer_samples_;
    if (scene.time < idle_until_) return false;
    View view = view_in(scene);
    for (Channel& channel : channels_) {
        channel.prepare(view);
    }
    return true;
}

void SensorRig::sample(Scene& scene) {
    View view = view_in(scene);
    std::optional<double> wheels_read_at;
    if (!encoder_ && odometry_schedule_.take_due(scene.time)) wheels_read_at = scene.time;
    idle_until_ = encoder_ ? infinity : odometry_schedule_.next();
    for (std::size_t i = 0; i < channels_.size(); ++i) {
        if (channels_[i].deliver(view, readings_[i])) {
            hash_.add_numbers(readings_[i].values);
            if (readings_[i].image) hash_.add_bytes(*readings_[i].image);
            if (i == encoder_) wheels_read_at = readings_[i].time;
        }
        idle_until_ = std::min(idle_until_, channels_[i].idle_until());
    }
    if (wheels_read_at) {
        update_odometry(view.vehicle, *wheels_read_at);
        hash_.add_numbers(readings_.back().values);
    }
}

void SensorRig::prefetch() const {
    prefetch_start(channels_, readings_, wheel_angles_);
}

void SensorRig::forget_motion() {
    std::ranges::for_each(channels_, &Channel::forget_motion);
}

void SensorRig::look_again(Scene& scene) {
    View view = view_in(scene);
    for (std::size_t i = 0; i < channels_.size(); ++i) {
        if (i != encoder_) channels_[i].look_again(view, readings_[i]);
    }
}

void SensorRig::report(RobotSnapshot& snapshot) const {
    snapshot.readings = readings_;
    snapshot.sampled_from.reserve(readings_.size());
    snapshot.echoes.reserve(readings_.size());
    for (const Channel& channel : channels_) {
        snapshot.sampled_from.push_back(channel.origin().pose);
        snapshot.echoes.push_back(channel.origin().echo);
    }
    snapshot.sampled_from.push_back(odometry_taken_at_);
    snapshot.echoes.emplace_back();
}

void SensorRig::actuate(Scene& scene, const std::string& name, std::span<const double> values) {
    for (Channel& channel : channels_) {
        if (channel.name() == name) channel.actuate(view_in(scene), values);
    }
}

void SensorRig::update_odometry(const Vehicle& vehicle, double time) {
    for (std::size_t wheel = 0; wheel < wheel_angles_.size(); ++wheel) {
        wheel_angles_[wheel] = vehicle.wheels[wheel].angle;
    }
    odometry_.update(time, encoder_ ? readings_[*encoder_].values : wheel_angles_, encoder_ticks_,
                     steer_sum_ / steer_samples_);
    steer_sum_ = 0;
    steer_samples_ = 0;
    readings_.back() = odometry_.reading();
    odometry_taken_at_ = vehicle.pose;
}

}  // namespace simrob::host

#include "rig.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace simrob::host::rig {
namespace {

using namespace std::chrono_literals;

void put_text(Value& mapping, const std::string& key, std::string text) {
    mapping.put(Value::scalar(std::move(text), mapping.location, key));
}

/// Leaves to the firmware what the simulator would otherwise do for it: limits, schedules and conversions.
Scenario as_bare_hardware(Scenario scenario) {
    RobotDescription& robot = scenario.robots.at(0).description;
    put_text(robot.drive, "max_speed", "10");
    put_text(robot.drive, "max_accel", "100");
    const auto sensors = std::make_shared<std::vector<Value>>(*robot.sensors);
    robot.sensors = sensors;
    for (Value& sensor : *sensors) {
        put_text(sensor, "rate", fmt::format("{}", 1 / scenario.step));
        sensor.take("sequenced");
        if (sensor.find("curve") != nullptr) put_text(sensor, "output", "volts");
    }
    return scenario;
}

nlohmann::json seconds_or_null(const std::optional<Micros>& time) {
    return time ? nlohmann::json(to_seconds(*time)) : nlohmann::json();
}

}  // namespace

Rig::Rig(Board& board, Scenario scenario, const Value& wiring)
    : board_(board), episode_(as_bare_hardware(std::move(scenario))) {
    for (const Value& item : wiring.as_list()) {
        wire(item);
    }
}

void Rig::wire(const Value& item) {
    Fields fields(item);
    const Value& kind = fields.required("kind");
    const Value& name = fields.required("name");
    if (kind.text == "motor") {
        motors_.try_emplace(name.text, board_, fields);
    } else if (kind.text == "servo") {
        servos_.try_emplace(name.text, board_, fields);
    } else {
        std::vector<std::string> sensors;
        std::ranges::transform(episode_.describe(0).sensors, std::back_inserter(sensors), &SensorSpec::name);
        inputs_.push_back({find_name(sensors, name, "sensor"), make_input(kind, board_, fields)});
    }
    fields.finish();
}

void Rig::run_until(Micros time) {
    while (board_.now() < time) {
        if (board_.now() >= stepped_to_) step_episode();
        board_.run_until(std::min(time, stepped_to_));
    }
    if (time >= hang_at) {
        board_.hang();
        hang_at = Micros::max();
    }
}

void Rig::step_episode() {
    const double step = episode_.scenario().step;
    stepped_to_ += to_micros(step);
    for (auto& [name, motor] : motors_) {
        motor.turn(step);
    }
    if (episode_.ended()) return;

    episode_.command(0, command_from_pins());
    const std::vector<ActuatorSpec>& actuators = episode_.describe(0).actuators;
    for (std::size_t i = 0; i < actuators.size(); ++i) {
        episode_.actuate(0, {i, {servos_.at(actuators[i].name).angle()}});
    }
    // Releasing brakes the robot, so the firmware first gets time to show that it stops by itself.
    if (hung_up_at_ && board_.now() > *hung_up_at_ + 2s) episode_.release(0, Progress::done);
    episode_.step();

    for (const WiredInput& input : inputs_) {
        input.hardware->show(episode_.read(0)[input.sensor].values, to_micros(step));
    }
    log_step();
}

Command Rig::command_from_pins() const {
    const DriveSpec& drive = episode_.describe(0).drive;
    if (drive.max_steer == 0) {
        return {.form = Command::Form::wheels,
                .wheel_speeds = {motors_.at("left").speed(), motors_.at("right").speed()}};
    }
    return {.form = Command::Form::steer,
            .speed = motors_.at("drive").speed() * drive.wheel_radius,
            .steer = servos_.at("steering").angle()};
}

void Rig::log_step() {
    const RobotSnapshot robot = episode_.snapshot().robots.front();
    log_["time"].push_back(episode_.time());
    log_["speed"].push_back(robot.speed);
    log_["turn_rate"].push_back(robot.turn_rate);
    for (const auto& [name, servo] : servos_) {
        log_[name].push_back(servo.angle());
    }
}

nlohmann::json Rig::report() const {
    const RobotSnapshot robot = episode_.snapshot().robots.front();
    nlohmann::json report{{"contacts", robot.contacts}, {"distance", robot.distance}, {"log", log_}};
    report.update(board_.memory_use());
    for (const auto& [name, motor] : motors_) {
        report["first_powered"][name] = seconds_or_null(motor.first_powered);
        report["last_powered"][name] = seconds_or_null(motor.last_powered);
    }
    if (const std::optional<Judgement>& judgement = episode_.judgement(0)) {
        report["success"] = judgement->verdict.success;
        report["reason"] = judgement->verdict.reason;
        for (const NamedValue& metric : judgement->metrics) {
            report["metrics"][metric.name] = metric.value;
        }
    }
    return report;
}

}  // namespace simrob::host::rig

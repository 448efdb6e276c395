#include "apps/viewer/signals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace simrob::host::viewer {
namespace {

constexpr double no_value = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t most_values_in_sight = 6;

double value_at(const std::vector<double>& values, std::size_t index) {
    return index < values.size() ? values[index] : no_value;
}

/// That of the reading which tells where it is.
std::string_view unit_of_command(const ActuatorSpec& actuator, const RobotModel& model) {
    const auto feedback = std::ranges::find(model.sensors, actuator.name, &SensorSpec::name);
    if (feedback == model.sensors.end() || !feedback->is_feedback()) return "";
    const std::string_view unit = unit_of(*feedback, 0);
    if (actuator.kind != "joint_speed") return unit;
    return unit == "m" ? "m/s" : "rad/s";
}

void add_motion(const RobotModel& model, const RobotSnapshot& now, std::vector<Signal>& signals) {
    const auto add = [&](std::string name, std::string_view unit, decltype(Signal::value) value) {
        signals.push_back({"Motion", std::move(name), std::move(value), std::string(unit)});
    };
    add("speed", "m/s", &RobotSnapshot::speed);
    add("turn_rate", "rad/s", &RobotSnapshot::turn_rate);
    if (now.command.form == Command::Form::wheels) {
        for (std::size_t wheel = 0; wheel < now.command.wheel_speeds.size(); ++wheel) {
            add(fmt::format("command.wheels[{}]", wheel), "rad/s",
                [wheel](const RobotSnapshot& robot) { return value_at(robot.command.wheel_speeds, wheel); });
        }
    } else if (model.drive.wheel_count > 0) {
        add("command.speed", "m/s", [](const RobotSnapshot& robot) { return robot.command.speed; });
    }
    if (now.command.form == Command::Form::steer)
        add("command.steer", "rad", [](const RobotSnapshot& robot) { return robot.command.steer; });
    const bool is_move = now.command.form == Command::Form::move;
    if (is_move) add("command.left", "m/s", [](const RobotSnapshot& robot) { return robot.command.left; });
    if ((is_move || now.command.form == Command::Form::turn) && model.drive.wheel_count > 0)
        add("command.turn_rate", "rad/s", [](const RobotSnapshot& robot) { return robot.command.turn_rate; });
    for (std::size_t i = 0; i < model.actuators.size(); ++i) {
        add("command." + model.actuators[i].name, unit_of_command(model.actuators[i], model),
            [i](const RobotSnapshot& robot) {
                const auto sent = std::ranges::find(robot.actuations, i, &Actuation::actuator);
                return sent != robot.actuations.end() ? value_at(sent->values, 0) : no_value;
            });
    }
}

void add_values(const SensorSpec& sensor, std::size_t index, std::vector<Signal>& signals) {
    const bool has_many = sensor.value_count > most_values_in_sight;
    for (std::size_t i = 0; i < sensor.value_count; ++i) {
        const std::string name = !sensor.value_names.empty() ? sensor.name + "." + sensor.value_names[i]
                                 : sensor.value_count > 1    ? fmt::format("{}[{}]", sensor.name, i)
                                                             : sensor.name;
        signals.push_back({has_many ? sensor.name : "Readings", name,
                           [index, i](const RobotSnapshot& robot) { return value_at(robot.readings[index].values, i); },
                           std::string(unit_of(sensor, i)), has_many});
    }
}

Signal nearest_of(const SensorSpec& sensor, std::size_t index) {
    return {"Readings", sensor.name + ", nearest",
            [index](const RobotSnapshot& robot) {
                double nearest = no_value;
                for (const double range : robot.readings[index].values) {
                    nearest = std::fmin(nearest, range);
                }
                return nearest;
            },
            "m"};
}

}  // namespace

/// A recording has only the names of kinds and values, so those decide. The names are those of docs/sensors.md.
std::string_view unit_of(const SensorSpec& sensor, std::size_t value) {
    if (sensor.measures_range()) return "m";
    if (sensor.kind == "joint") {
        const auto has = [&](const char* property) { return !std::isnan(sensor.property(property, no_value)); };
        return sensor.value_count == 1 && has("parent") && !has("hinge_x") ? "m" : "rad";
    }
    static const std::map<std::string, std::string_view> units{
        {"x", "m"},          {"y", "m"},          {"z", "m"},          {"range", "m"},      {"yaw", "rad"},
        {"bearing", "rad"},  {"compass", "rad"},  {"servo", "rad"},    {"speed", "m/s"},    {"turn_rate", "rad/s"},
        {"gyro_x", "rad/s"}, {"gyro_y", "rad/s"}, {"gyro_z", "rad/s"}, {"accel_x", "m/s²"}, {"accel_y", "m/s²"},
        {"accel_z", "m/s²"}, {"infrared", "V"},   {"encoder", "ticks"}};
    const std::string& name = sensor.value_names.empty() ? sensor.kind : sensor.value_names[value];
    const auto found = units.find(name.substr(0, name.find('[')));
    return found != units.end() ? found->second : "";
}

std::vector<Signal> signals_of(const RobotModel& model, const RobotSnapshot& robot) {
    std::vector<Signal> signals;
    signals.reserve(robot.report.values.size());
    for (const ReportedValue& reported : robot.report.values) {
        const auto value = [name = reported.name](const RobotSnapshot& then) {
            const auto found = std::ranges::find(then.report.values, name, &ReportedValue::name);
            return found != then.report.values.end() ? found->value : no_value;
        };
        signals.push_back({"Reported", "report." + reported.name, value, reported.unit});
    }
    add_motion(model, robot, signals);
    for (std::size_t i = 0; i < std::min(model.sensors.size(), robot.readings.size()); ++i) {
        const SensorSpec& sensor = model.sensors[i];
        if (sensor.measures_range() && sensor.value_count > most_values_in_sight)
            signals.push_back(nearest_of(sensor, i));
        add_values(sensor, i, signals);
    }
    std::ranges::stable_partition(signals, std::logical_not(), &Signal::is_one_of_many);
    return signals;
}

void Plots::add(double time, const RobotSnapshot& robot) {
    if (!past_.empty() && past_.back().time >= time) past_.pop_back();
    past_.push_back({time,
                     {.speed = robot.speed,
                      .turn_rate = robot.turn_rate,
                      .readings = robot.readings,
                      .command = robot.command,
                      .actuations = robot.actuations,
                      .report = {.values = robot.report.values}}});
    for (Reading& reading : past_.back().robot.readings) {
        reading.image.reset();
    }
    while (past_.front().time < time - span)
        past_.pop_front();
}

void Plots::toggle(const std::string& name) {
    constexpr std::size_t most = 4;
    if (std::erase(shown_, name) > 0) return;
    if (shown_.size() == most) shown_.erase(shown_.begin());
    shown_.push_back(name);
}

bool Plots::shows(const std::string& name) const {
    return std::ranges::count(shown_, name) > 0;
}

}  // namespace simrob::host::viewer

#include "runtime/control/plugin/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/model/errors.hpp"

namespace simrob::host {
namespace {

std::string_view words_for(Command::Form form) {
    return form == Command::Form::steer  ? "speed and steer"
           : form == Command::Form::turn ? "speed and turn_rate"
                                         : "wheel speeds";
}

void check_finite(double value, std::string_view field) {
    if (std::isfinite(value)) return;
    throw ControllerError(
        fmt::format("the command's {} is {}, not a finite number. A raw range is inf when nothing "
                    "echoes: use the clamped one, and check divisions",
                    field, std::isnan(value) ? "NaN" : "infinite"));
}

void check_all_finite(const std::vector<double>& values, std::string_view name) {
    const auto bad = std::ranges::find_if_not(values, [](double value) { return std::isfinite(value); });
    if (bad != values.end()) check_finite(*bad, fmt::format("{}[{}]", name, bad - values.begin()));
}

}  // namespace

void check_command(Command& command, const DriveSpec& drive) {
    if (drive.wheel_count == 0 &&
        (command.form != Command::Form::turn || command.speed != 0 || command.turn_rate != 0)) {
        throw ControllerError(
            "this robot has no wheels to drive; aim its joints instead, as the controller `gait` does");
    }
    if (std::ranges::count(drive.forms, command.form) == 0) {
        throw ControllerError(fmt::format("the {} drive cannot obey {}; send {} instead", drive.type,
                                          words_for(command.form), words_for(drive.forms.front())));
    }
    check_finite(command.speed, "speed");
    check_finite(command.steer, "steer");
    check_finite(command.turn_rate, "turn_rate");
    if (command.form != Command::Form::wheels) return;

    std::vector<double>& speeds = command.wheel_speeds;
    if (speeds.size() != drive.wheel_count && speeds.size() != 2) {
        throw ControllerError(fmt::format("the command has {} wheel speeds; send one for each of the {} wheels",
                                          speeds.size(), drive.wheel_count));
    }
    check_all_finite(speeds, "wheel_speeds");
    while (speeds.size() < drive.wheel_count) {
        speeds.push_back(speeds[speeds.size() % 2]);
    }
}

void check_actuation(const Actuation& actuation, std::size_t earlier, const std::vector<ActuatorSpec>& actuators) {
    constexpr std::size_t most_in_a_step = 256;
    if (earlier >= most_in_a_step) {
        throw ControllerError(fmt::format("it sent more than {} actuations in one step; send fewer", most_in_a_step));
    }
    if (actuation.actuator >= actuators.size()) throw ControllerError("it addressed an actuator that the robot lacks");
    const ActuatorSpec& actuator = actuators[actuation.actuator];
    if (actuation.values.empty() || actuation.values.size() > actuator.value_count) {
        throw ControllerError(fmt::format("it sent {} values to '{}'; send from 1 to {}", actuation.values.size(),
                                          actuator.name, actuator.value_count));
    }
    check_all_finite(actuation.values, actuator.name);
}

}  // namespace simrob::host

#include "control/abi_convert.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "control/abi_struct.hpp"
#include "model/robot.hpp"

namespace simrob {
namespace {

struct FormName {
    Command::Form form;
    std::uint32_t bit;
    std::string_view words;
};

constexpr auto form_names = std::to_array<FormName>({
    {Command::Form::steer, SIMROB_STEER, "speed and steer"},
    {Command::Form::turn, SIMROB_TURN, "speed and turn_rate"},
    {Command::Form::wheels, SIMROB_WHEELS, "wheel speeds"},
});

template <typename Item>
std::span<const Item> checked_list(const Item* items, std::size_t count, std::string_view name) {
    if (items != nullptr || count == 0) return {items, count};
    throw ControllerError(fmt::format("`{}` is null though its count is {}; point it at the items", name, count));
}

double finite(double value, std::string_view field) {
    if (std::isfinite(value)) return value;
    throw ControllerError(
        fmt::format("the command's {} is {}, not a finite number. A raw range is inf when nothing "
                    "echoes: use the clamped one, and check divisions",
                    field, std::isnan(value) ? "NaN" : "infinite"));
}

std::string text_or_empty(const char* text) {
    return text != nullptr ? text : "";
}

Command read_drive_command(const SimrobCommand& given, const SimrobRobot& robot) {
    const auto* const form = std::ranges::find(form_names, given.form, &FormName::bit);
    if (form == form_names.end() || (robot.command_forms & given.form) == 0) {
        const auto* const usual = std::ranges::find_if(
            form_names, [&](const FormName& name) { return (robot.command_forms & name.bit) != 0; });
        throw ControllerError(fmt::format("the {} drive cannot obey {}; send {} instead", robot.drive,
                                          form != form_names.end() ? form->words : "a command of unknown form",
                                          usual->words));
    }

    Command result{form->form};
    if (result.form != Command::Form::wheels) result.speed = finite(given.speed, "speed");
    if (result.form == Command::Form::steer) result.steer = finite(given.steer, "steer");
    if (result.form == Command::Form::turn) result.turn_rate = finite(given.turn_rate, "turn_rate");
    if (result.form != Command::Form::wheels) return result;

    if (given.wheel_count != robot.wheel_count && given.wheel_count != 2) {
        throw ControllerError(fmt::format("the command has {} wheel speeds; send one for each of the {} wheels",
                                          given.wheel_count, robot.wheel_count));
    }
    for (const double speed : checked_list(given.wheel_speeds, given.wheel_count, "wheel_speeds")) {
        result.wheel_speeds.push_back(finite(speed, fmt::format("wheel_speeds[{}]", result.wheel_speeds.size())));
    }
    for (std::size_t wheel = given.wheel_count; wheel < robot.wheel_count; ++wheel) {
        result.wheel_speeds.push_back(result.wheel_speeds[wheel % 2]);
    }
    return result;
}

Actuation read_actuation(const SimrobActuation& given, const SimrobRobot& robot) {
    const std::string name = text_or_empty(given.name);
    std::vector<std::string> known;
    for (const SimrobActuator* actuator : std::span(robot.actuators, robot.actuator_count)) {
        known.emplace_back(actuator->name);
    }
    Actuation result{static_cast<std::size_t>(std::ranges::find(known, name) - known.begin())};
    if (result.actuator == known.size()) throw ControllerError(unknown_name("actuator", name, known));

    const std::uint32_t most = robot.actuators[result.actuator]->value_count;
    if (given.value_count == 0 || given.value_count > most) {
        throw ControllerError(
            fmt::format("it sent {} values to '{}'; send from 1 to {}", given.value_count, name, most));
    }
    for (const double value : checked_list(given.values, given.value_count, "values")) {
        result.values.push_back(finite(value, fmt::format("{}[{}]", name, result.values.size())));
    }
    return result;
}

}  // namespace

AbiRobot::AbiRobot(const RobotModel& model) {
    for (const SensorSpec& spec : model.sensors) {
        std::vector<const SimrobNamedValue*>& properties = property_lists_.emplace_back();
        for (const NamedValue& property : spec.properties) {
            properties_.push_back({sizeof(SimrobNamedValue), property.name.c_str(), property.value});
            properties.push_back(&properties_.back());
        }
        const Pose pose = model.mounting(spec);
        sensors_.push_back({.size = sizeof(SimrobSensor),
                            .value_count = static_cast<std::uint32_t>(spec.value_count),
                            .name = spec.name.c_str(),
                            .kind = spec.kind.c_str(),
                            .x = pose.position.x(),
                            .y = pose.position.y(),
                            .z = pose.position.z(),
                            .yaw = pose.yaw(),
                            .pitch = pose.pitch(),
                            .roll = pose.roll(),
                            .rate = spec.rate,
                            .min_range = spec.min_range,
                            .max_range = spec.max_range,
                            .field_of_view = spec.field_of_view,
                            .first_beam = spec.first_beam,
                            .beam_step = spec.beam_step,
                            .sigma = spec.sigma,
                            .property_count = static_cast<std::uint32_t>(properties.size()),
                            .properties = properties.data(),
                            .link = model.links[spec.link].name.c_str()});
        sensor_list_.push_back(&sensors_.back());
    }

    for (const auto& [name, kind, value_count, least, most, max_rate] : model.actuators) {
        actuators_.push_back({sizeof(SimrobActuator), static_cast<std::uint32_t>(value_count), name.c_str(),
                              kind.c_str(), least, most, max_rate});
        actuator_list_.push_back(&actuators_.back());
    }

    const DriveSpec& drive = model.drive;
    std::uint32_t forms = 0;
    for (const Command::Form form : drive.forms) {
        forms |= std::ranges::find(form_names, form, &FormName::form)->bit;
    }
    robot_ = {.size = sizeof(SimrobRobot),
              .command_forms = forms,
              .drive = drive.type.c_str(),
              .min_x = model.extent.min().x(),
              .max_x = model.extent.max().x(),
              .min_y = model.extent.min().y(),
              .max_y = model.extent.max().y(),
              .swing_radius = model.swing_radius,
              .height = model.extent.max().z(),
              .wheel_radius = drive.wheel_radius,
              .track = drive.track,
              .wheelbase = drive.wheelbase,
              .max_speed = drive.max_speed,
              .max_turn_rate = drive.max_turn_rate,
              .max_accel = drive.max_accel,
              .max_steer = drive.max_steer,
              .max_steer_rate = drive.max_steer_rate,
              .speed_noise = drive.noise,
              .steer_noise = drive.steer_noise,
              .wheel_count = static_cast<std::uint32_t>(drive.wheel_count),
              .sensor_count = static_cast<std::uint32_t>(sensor_list_.size()),
              .sensors = sensor_list_.data(),
              .actuator_count = static_cast<std::uint32_t>(actuator_list_.size()),
              .actuators = actuator_list_.data()};
}

void read_command(const SimrobCommand* command, const SimrobRobot& robot, Decision& decision) {
    const SimrobCommand given = read_struct(command, "SimrobCommand");
    if (given.form != 0 || given.actuation_count == 0) decision.command = read_drive_command(given, robot);
    for (const SimrobActuation* item : checked_list(given.actuations, given.actuation_count, "actuations")) {
        constexpr std::size_t most_in_a_step = 256;
        if (decision.actuations.size() == most_in_a_step) {
            throw ControllerError(
                fmt::format("it sent more than {} actuations in one step; send fewer", most_in_a_step));
        }
        decision.actuations.push_back(read_actuation(read_struct(item, "SimrobActuation"), robot));
    }
}

Report read_report(const SimrobReport* report) {
    const SimrobReport given = read_struct(report, "SimrobReport");
    Report result{text_or_empty(given.state)};
    for (const SimrobNamedValue* item : checked_list(given.values, given.value_count, "values")) {
        const SimrobNamedValue value = read_struct(item, "SimrobNamedValue");
        result.values.push_back({text_or_empty(value.name), value.value});
    }
    for (const SimrobDrawing* item : checked_list(given.drawings, given.drawing_count, "drawings")) {
        const SimrobDrawing drawing = read_struct(item, "SimrobDrawing");
        Drawing& copy =
            result.drawings.emplace_back(Drawing{text_or_empty(drawing.name), text_or_empty(drawing.kind) == "path"});
        const auto numbers = checked_list(drawing.points, std::size_t{3} * drawing.point_count, "points");
        for (std::size_t i = 0; i < numbers.size(); i += 3) {
            if (std::isfinite(numbers[i] + numbers[i + 1] + numbers[i + 2])) {
                copy.points.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
            }
        }
    }
    return result;
}

}  // namespace simrob

#include "runtime/control/plugin/abi_convert.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <span>

#include "runtime/control/plugin/abi_struct.hpp"
#include "runtime/control/plugin/rules.hpp"

namespace simrob::host {
namespace {

/// In the order of Command::Form.
constexpr std::array form_bits{SIMROB_STEER, SIMROB_TURN, SIMROB_WHEELS, SIMROB_MOVE};

template <typename Item>
std::span<const Item> checked_list(const Item* items, std::size_t count, std::string_view name) {
    if (items != nullptr || count == 0) return {items, count};
    throw ControllerError(fmt::format("`{}` is null but its count is {}; point it at the items", name, count));
}

std::string text_or_empty(const char* text) {
    return text != nullptr ? text : "";
}

Command read_drive_command(const SimrobCommand& given, const DriveSpec& drive) {
    const auto* const bit = std::ranges::find(form_bits, given.form);
    if (bit == form_bits.end()) {
        throw ControllerError(
            "the command is of an unknown form; make it with simrob_turn, simrob_steer, simrob_move or simrob_wheels");
    }
    Command result{static_cast<Command::Form>(bit - form_bits.begin())};
    if (result.form != Command::Form::wheels) result.speed = given.speed;
    if (result.form == Command::Form::steer) result.steer = given.steer;
    if (result.form == Command::Form::turn || result.form == Command::Form::move) result.turn_rate = given.turn_rate;
    if (result.form == Command::Form::move) result.left = given.left;
    if (result.form == Command::Form::wheels) {
        const auto speeds = checked_list(given.wheel_speeds, given.wheel_count, "wheel_speeds");
        result.wheel_speeds.assign(speeds.begin(), speeds.end());
    }
    check_command(result, drive);
    return result;
}

Actuation read_actuation(const SimrobActuation& given, const std::vector<ActuatorSpec>& actuators) {
    const std::string name = text_or_empty(given.name);
    const auto actuator = std::ranges::find(actuators, name, &ActuatorSpec::name);
    if (actuator == actuators.end()) {
        std::vector<std::string> known(actuators.size());
        std::ranges::transform(actuators, known.begin(), &ActuatorSpec::name);
        throw ControllerError(unknown_name("actuator", name, known));
    }
    const auto values = checked_list(given.values, given.value_count, "values");
    return {static_cast<std::size_t>(actuator - actuators.begin()), {values.begin(), values.end()}};
}

ReportFrame read_frame(const char* name, ReportFrame usual) {
    const std::vector<std::string> names{"robot", "odometry", "world"};
    if (name == nullptr) return usual;
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) throw ControllerError(unknown_name("frame", name, names));
    return static_cast<ReportFrame>(found - names.begin());
}

/// Without what is not finite.
Drawing copy_drawing(const SimrobDrawing& given) {
    const std::string kind = text_or_empty(given.kind);
    Drawing drawing{.name = text_or_empty(given.name),
                    .joined = kind == "path",
                    .frame = read_frame(given.frame, ReportFrame::robot)};
    if (kind == "particles") drawing.content = Drawing::Content::particles;
    if (kind == "ellipses") drawing.content = Drawing::Content::ellipses;
    const std::size_t stride = drawing.content == Drawing::Content::ellipses ? 6 : 3;
    const auto numbers = checked_list(given.points, std::size_t{3} * given.point_count, "points");
    for (std::size_t first = 0; first + stride <= numbers.size(); first += stride) {
        if (!std::ranges::all_of(numbers.subspan(first, stride), [](double number) { return std::isfinite(number); }))
            continue;
        for (std::size_t i = first; i < first + stride; i += 3) {
            drawing.points.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
        }
    }
    return drawing;
}

/// Only exactly a half becomes 50, so that rounding never changes what a cell says.
char as_percent(float chance) {
    if (chance == -1 || std::isnan(chance)) return static_cast<char>(UINT8_MAX);
    if (chance < 0 || chance > 1) {
        throw ControllerError(
            fmt::format("a cell of its grid holds {:g}; give probabilities from 0 to 1, or -1 for unknown. For log "
                        "odds L, that is 1 - 1 / (1 + exp(L))",
                        chance));
    }
    const auto percent = static_cast<int>(std::lround(100 * chance));
    return static_cast<char>(chance > 0.5F ? std::max(percent, 51) : chance < 0.5F ? std::min(percent, 49) : 50);
}

ReportedGrid copy_grid(const SimrobGrid& given) {
    check_grid_size(given.columns, given.rows);
    ReportedGrid grid{given.columns,
                      given.rows,
                      given.cell_size,
                      {given.x, given.y, given.yaw},
                      read_frame(given.frame, ReportFrame::world)};
    grid.cells.resize(grid.columns * grid.rows);
    std::ranges::transform(checked_list(given.cells, grid.cells.size(), "cells"), grid.cells.begin(), as_percent);
    return grid;
}

Report copy_report(const SimrobReport& given) {
    Report result{text_or_empty(given.state)};
    for (const SimrobNamedValue* item : checked_list(given.values, given.value_count, "values")) {
        const SimrobNamedValue value = read_struct(item, "SimrobNamedValue");
        result.values.push_back({text_or_empty(value.name), value.value, text_or_empty(value.unit)});
    }
    for (const SimrobDrawing* item : checked_list(given.drawings, given.drawing_count, "drawings")) {
        result.drawings.push_back(copy_drawing(read_struct(item, "SimrobDrawing")));
    }
    if (given.grid != nullptr)
        result.grid = std::make_shared<const ReportedGrid>(copy_grid(read_struct(given.grid, "SimrobGrid")));
    check_report(result);
    return result;
}

/// `later` replaces the earlier items with its names, so its own items may share a name.
template <typename Item>
void add_by_name(std::vector<Item>& items, std::vector<Item> later) {
    std::erase_if(items, [&](const Item& item) { return std::ranges::count(later, item.name, &Item::name) > 0; });
    std::ranges::move(later, std::back_inserter(items));
}

}  // namespace

AbiRobot::AbiRobot(const RobotBrief& brief) {
    for (const SensorBrief& spec : brief.sensors) {
        std::vector<const SimrobNamedValue*>& properties = property_lists_.emplace_back();
        for (const NamedValue& property : spec.properties) {
            properties_.push_back({sizeof(SimrobNamedValue), property.name.c_str(), property.value, nullptr});
            properties.push_back(&properties_.back());
        }
        const auto [x, y, z, yaw, pitch, roll] = spec.pose;
        sensors_.push_back({.size = sizeof(SimrobSensor),
                            .value_count = static_cast<std::uint32_t>(spec.value_count),
                            .name = spec.name.c_str(),
                            .kind = spec.kind.c_str(),
                            .x = x,
                            .y = y,
                            .z = z,
                            .yaw = yaw,
                            .pitch = pitch,
                            .roll = roll,
                            .rate = spec.rate,
                            .min_range = spec.min_range,
                            .max_range = spec.max_range,
                            .field_of_view = spec.field_of_view,
                            .first_beam = spec.first_beam,
                            .beam_step = spec.beam_step,
                            .sigma = spec.sigma,
                            .property_count = static_cast<std::uint32_t>(properties.size()),
                            .properties = properties.data(),
                            .link = spec.link.c_str(),
                            .width = static_cast<std::uint32_t>(spec.image.width),
                            .height = static_cast<std::uint32_t>(spec.image.height),
                            .channels = static_cast<std::uint32_t>(spec.image.channels)});
        sensor_list_.push_back(&sensors_.back());
    }

    for (const auto& [name, kind, value_count, least, most, max_rate, axis_limits] : brief.actuators) {
        actuators_.push_back({sizeof(SimrobActuator), static_cast<std::uint32_t>(value_count), name.c_str(),
                              kind.c_str(), least, most, max_rate});
        actuator_list_.push_back(&actuators_.back());
    }

    const DriveSpec& drive = brief.drive;
    std::uint32_t forms = 0;
    for (const Command::Form form : drive.forms) {
        forms |= form_bits.at(static_cast<std::size_t>(form));
    }
    robot_ = {.size = sizeof(SimrobRobot),
              .command_forms = forms,
              .drive = drive.type.c_str(),
              .min_x = brief.footprint[0],
              .max_x = brief.footprint[1],
              .min_y = brief.footprint[2],
              .max_y = brief.footprint[3],
              .swing_radius = brief.swing_radius,
              .height = brief.height,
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
              .actuators = actuator_list_.data(),
              .track_factor = drive.track_factor};
}

void read_command(const SimrobCommand* command, const RobotBrief& robot, Decision& decision) {
    const SimrobCommand given = read_struct(command, "SimrobCommand");
    if (given.form != 0 || given.actuation_count == 0) decision.command = read_drive_command(given, robot.drive);
    for (const SimrobActuation* item : checked_list(given.actuations, given.actuation_count, "actuations")) {
        Actuation actuation = read_actuation(read_struct(item, "SimrobActuation"), robot.actuators);
        check_actuation(actuation, decision.actuations.size(), robot.actuators);
        decision.actuations.push_back(std::move(actuation));
    }
}

void read_report(const SimrobReport* report, Decision& decision) {
    Report later = copy_report(read_struct(report, "SimrobReport"));
    Report& sum = decision.report ? *decision.report : decision.report.emplace();
    if (!later.state.empty()) sum.state = std::move(later.state);
    if (later.grid) sum.grid = std::move(later.grid);
    add_by_name(sum.values, std::move(later.values));
    add_by_name(sum.drawings, std::move(later.drawings));
}

}  // namespace simrob::host

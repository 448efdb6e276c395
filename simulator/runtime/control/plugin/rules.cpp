#include "runtime/control/plugin/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/model/errors.hpp"

namespace simrob::host {
namespace {

std::string_view words_for(Command::Form form) {
    constexpr std::array words{"speed and steer", "speed and turn_rate", "wheel speeds", "a sideways move"};
    return static_cast<std::size_t>(form) < words.size() ? words.at(static_cast<std::size_t>(form)) : "this command";
}

void check_finite(double value, std::string_view field) {
    if (std::isfinite(value)) return;
    throw ControllerError(
        fmt::format("the command's {} is {}, not a finite number. A raw range is inf when there is no echo, so use the "
                    "clamped range. Also check for division by zero",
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
            "this robot has no wheels to drive; send targets to its joints instead, as the controller `gait` does");
    }
    if (std::ranges::count(drive.forms, command.form) == 0) {
        throw ControllerError(fmt::format("the {} drive cannot obey {}; send {} instead", drive.type,
                                          words_for(command.form), words_for(drive.forms.front())));
    }
    check_finite(command.speed, "speed");
    check_finite(command.steer, "steer");
    check_finite(command.turn_rate, "turn_rate");
    check_finite(command.left, "sideways speed");
    if (command.form != Command::Form::wheels) return;

    std::vector<double>& speeds = command.wheel_speeds;
    if (speeds.size() != drive.wheel_count && (speeds.size() != 2 || drive.is_omni())) {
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
        throw ControllerError(
            fmt::format("it sent more than {} actuator commands in one step; send fewer", most_in_a_step));
    }
    if (actuation.actuator >= actuators.size())
        throw ControllerError("it sent a command to an actuator that the robot does not have");
    const ActuatorSpec& actuator = actuators[actuation.actuator];
    if (actuation.values.empty() || actuation.values.size() > actuator.value_count) {
        throw ControllerError(fmt::format("it sent {} values to '{}'; send from 1 to {}", actuation.values.size(),
                                          actuator.name, actuator.value_count));
    }
    check_all_finite(actuation.values, actuator.name);
}

void check_grid_size(std::size_t columns, std::size_t rows) {
    if (columns > 0 && rows > 0 && columns <= ReportedGrid::most_cells / rows) return;
    throw ControllerError(fmt::format("its grid has {} x {} cells; give it from 1 to 16 million", columns, rows));
}

void check_report(Report& report) {
    const auto is_frame = [](ReportFrame frame) { return frame >= ReportFrame::robot && frame <= ReportFrame::world; };
    for (Drawing& drawing : report.drawings) {
        if (!is_frame(drawing.frame) || drawing.content < Drawing::Content::places ||
            drawing.content > Drawing::Content::ellipses)
            throw ControllerError("its report is damaged; look for a bad pointer");
        if (drawing.content != Drawing::Content::particles) continue;
        for (std::array<double, 3>& pose : drawing.points) {
            std::ranges::for_each(pose, [](double& value) { value = std::round(1000 * value) / 1000; });
        }
    }
    if (!report.grid) return;
    const auto& [columns, rows, cell_size, origin, frame, cells] = *report.grid;
    check_grid_size(columns, rows);
    if (cells.size() != columns * rows || !is_frame(frame))
        throw ControllerError("its grid is damaged; look for a bad pointer");
    if (frame == ReportFrame::robot)
        throw ControllerError(R"(a grid cannot move with the robot; give it the frame "world" or "odometry")");
    if (!(cell_size >= 1e-4 && cell_size <= 1e3) || !std::isfinite(origin[0] + origin[1] + origin[2]))
        throw ControllerError("its grid needs a finite origin, and a cell size from 0.1 mm to 1 km");
}

void check_decision(Decision& decision, const DriveSpec& drive, const std::vector<ActuatorSpec>& actuators) {
    if (decision.command) check_command(*decision.command, drive);
    for (std::size_t i = 0; i < decision.actuations.size(); ++i) {
        check_actuation(decision.actuations[i], i, actuators);
    }
    if (decision.report) check_report(*decision.report);
}

}  // namespace simrob::host

#include "runtime/control/limit_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/model/math.hpp"

namespace simrob::host {
namespace {

bool is_beyond(double value, double least, double most) {
    constexpr double rounding = 1e-3;  // a limit may be typed with few digits, or pass through a float
    return value > most + rounding * std::abs(most) || value < least - rounding * std::abs(least);
}

std::string excess_text(std::string_view what, double value, double most, std::string_view unit) {
    return fmt::format("{0} of {1:.4g} {3} is beyond the limit of {2:.4g} {3}, so the limit is used", what, value, most,
                       unit);
}

/// Nothing unless the value is too large to be meant as radians.
std::string degrees_hint(double value, double most) {
    if (std::abs(value) <= std::max(pi, 2 * most)) return {};
    return fmt::format(". Angles are in radians: if you meant {:.4g} degrees, send {:.4g}", value, value * degree);
}

/// Between the two sides of a differential or skid drive, as it turns.
double turning_track(const DriveSpec& drive) {
    return drive.track * drive.track_factor;
}

/// In m/s, at its rim.
double outer_wheel_speed(const Command& command, const DriveSpec& drive) {
    return drive.rim_speed_for(command.speed, command.left, command.turn_rate);
}

}  // namespace

Command clamped(Command command, const DriveSpec& drive) {
    if (command.form == Command::Form::steer) {
        command.speed = std::max(-drive.max_speed, std::min(command.speed, drive.max_speed));
        command.steer = std::max(-drive.max_steer, std::min(command.steer, drive.max_steer));
    } else if (command.form != Command::Form::wheels && drive.wheel_count > 0) {
        const double excess = std::max({1.0, outer_wheel_speed(command, drive) / drive.max_speed,
                                        std::abs(command.turn_rate) / drive.max_turn_rate});
        command.speed /= excess;
        command.left /= excess;
        command.turn_rate /= excess;
    }
    return command;
}

bool LimitCheck::is_first_excess(Limit limit, double value, double least, double most) {
    const auto bit = static_cast<std::size_t>(limit);
    if (said_[bit] || !is_beyond(value, least, most)) return false;
    said_[bit] = true;
    return true;
}

void LimitCheck::check_wheels(const Command& command, const DriveSpec& drive, std::vector<std::string>& found) {
    const std::vector<double>& speeds = command.wheel_speeds;
    double fastest = 0;
    double right_less_left = 0;
    for (std::size_t wheel = 0; wheel < speeds.size(); ++wheel) {
        if (std::abs(speeds[wheel]) > std::abs(fastest)) fastest = speeds[wheel];
        right_less_left +=
            (wheel % 2 == 0 && !drive.is_omni() ? -2 : 2) * speeds[wheel] / static_cast<double>(speeds.size());
    }
    const double most = drive.max_wheel_speed();
    if (is_first_excess(Limit::wheel_speed, fastest, most))
        found.push_back(excess_text("a wheel speed", fastest, most, "rad/s"));
    if (is_beyond(fastest, -most, most)) return;
    const double turn_rate = right_less_left * drive.wheel_radius / turning_track(drive);
    if (is_first_excess(Limit::turn_rate, turn_rate, drive.max_turn_rate))
        found.push_back(excess_text("the wheel speeds' turn rate", turn_rate, drive.max_turn_rate, "rad/s"));
}

std::vector<std::string> LimitCheck::check(const Command& command, const DriveSpec& drive) {
    std::vector<std::string> found;
    if (drive.wheel_count == 0) return found;
    if (command.form == Command::Form::wheels) {
        check_wheels(command, drive, found);
        return found;
    }
    if (is_first_excess(Limit::speed, command.speed, drive.max_speed))
        found.push_back(excess_text("a speed", command.speed, drive.max_speed, "m/s"));
    if (command.form == Command::Form::steer) {
        if (is_first_excess(Limit::steer, command.steer, drive.max_steer)) {
            found.push_back(excess_text("a steering angle", command.steer, drive.max_steer, "rad") +
                            degrees_hint(command.steer, drive.max_steer));
        }
        return found;
    }
    if (is_first_excess(Limit::turn_rate, command.turn_rate, drive.max_turn_rate)) {
        found.push_back(excess_text("a turn rate", command.turn_rate, drive.max_turn_rate, "rad/s") +
                        degrees_hint(command.turn_rate, drive.max_turn_rate));
    }
    const bool fits_each = !is_beyond(command.speed, -drive.max_speed, drive.max_speed) &&
                           !is_beyond(command.turn_rate, -drive.max_turn_rate, drive.max_turn_rate);
    const double outer_rim = outer_wheel_speed(command, drive);
    if (fits_each && is_first_excess(Limit::wheel_speed, outer_rim, drive.max_speed)) {
        found.push_back(fmt::format("at {:.4g} m/s{} and {:.4g} rad/s, ", command.speed,
                                    command.left != 0 ? fmt::format(", {:.4g} m/s sideways", command.left) : "",
                                    command.turn_rate) +
                        excess_text("the outer wheel's speed", outer_rim, drive.max_speed, "m/s"));
    }
    return found;
}

std::vector<std::string> LimitCheck::check(const Actuation& actuation, const ActuatorSpec& actuator) {
    const Limit limit = actuator.kind == "servo"   ? Limit::servo
                        : actuator.kind == "joint" ? Limit::joint
                                                   : Limit::joint_speed;
    for (std::size_t axis = 0; axis < actuation.values.size(); ++axis) {
        const double value = actuation.values[axis];
        const auto [least, most] =
            axis < actuator.axis_limits.size() ? actuator.axis_limits[axis] : std::pair(actuator.least, actuator.most);
        if (!is_first_excess(limit, value, least, most)) continue;
        return {
            fmt::format("a target of {:.4g} for '{}' is beyond its limits of {:.4g} to {:.4g}, so the limit is used{}",
                        value, actuator.name, least, most,
                        value * degree >= least && value * degree <= most
                            ? degrees_hint(value, std::abs(std::clamp(value, least, most)))
                            : "")};
    }
    return {};
}

}  // namespace simrob::host

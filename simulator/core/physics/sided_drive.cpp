#include "core/physics/sided_drive.hpp"

#include <algorithm>

namespace simrob::host {

void SidedDrive::read_turning(Fields& fields) {
    spec.forms = {Command::Form::turn, Command::Form::wheels};
    stated_turn_rate_ = fields.number("max_turn_rate", rule::turn_rate, 0);
    set_track_factor(1);
}

void SidedDrive::set_track_factor(double factor) {
    spec.track_factor = factor;
    effective_track_ = factor * spec.track;
    spec.max_turn_rate = stated_turn_rate_ > 0 ? stated_turn_rate_ : 2 * spec.max_speed / effective_track_;
}

/// Speed and turn rate shrink together, so that a command beyond the limits still follows its curve.
Setpoint SidedDrive::setpoint_for(const Command& command) const {
    const auto tame = [](double value) { return std::clamp(value, -1e9, 1e9); };  // keeps the sums finite
    Arc rate{tame(command.speed), tame(command.turn_rate)};
    if (command.form == Command::Form::wheels) {
        std::vector<double> rim_speeds = command.wheel_speeds;
        for (double& speed : rim_speeds) {
            speed = tame(speed) * spec.wheel_radius;
        }
        rate = arc_for(rim_speeds, 0);
    }
    const double faster_rim = std::abs(rate.distance) + std::abs(rate.turn) * effective_track_ / 2;
    const double excess = std::max({1.0, faster_rim / spec.max_speed, std::abs(rate.turn) / spec.max_turn_rate});
    return {rate.distance / excess, rate.turn / excess};
}

WheelSetting SidedDrive::setting_for(const Wheel& wheel, const Setpoint& setpoint) const {
    return {0, setpoint.speed - setpoint.turn_rate * std::copysign(effective_track_ / 2, wheel.position.y())};
}

Arc SidedDrive::arc_for(std::span<const double> rim_travel, double /*steer*/) const {
    const double share = 2 / static_cast<double>(rim_travel.size());
    double left = 0;
    double right = 0;
    for (std::size_t i = 0; i < rim_travel.size(); i += 2) {
        left += share * rim_travel[i];
        right += share * rim_travel[i + 1];
    }
    return {(left + right) / 2, (right - left) / effective_track_};
}

}  // namespace simrob::host

#include "core/physics/holonomic_drive.hpp"

#include <Eigen/LU>
#include <algorithm>

namespace simrob::host {
namespace {

/// The speed of its rim, for a unit of the robot's forward speed, sideways speed and turn rate.
Vec3 gains_of(const Wheel& wheel) {
    const double angle = wheel.heading + wheel.grip_angle.value_or(0);
    const Vec2 grip(std::cos(angle), std::sin(angle));
    return Vec3(grip.x(), grip.y(), cross(wheel.position, grip)) * (wheel.radius / wheel.rolling_radius());
}

}  // namespace

void HolonomicDrive::finish(Fields& fields) {
    spec.forms = {Command::Form::move, Command::Form::turn, Command::Form::wheels};
    spec.max_turn_rate = fields.number("max_turn_rate", rule::turn_rate, spec.max_speed / spec.rim_speed_for(0, 0, 1));
    Mat3 products = Mat3::Zero();
    for (std::size_t i = 0; i < wheels.size(); ++i) {
        wheels[i].driven = true;
        wheels[i].motor = i;
        products += gains_of(wheels[i]) * gains_of(wheels[i]).transpose();
    }
    motion_from_rims_.resize(3, std::ssize(wheels));
    for (Eigen::Index i = 0; i < std::ssize(wheels); ++i) {
        motion_from_rims_.col(i) = products.inverse() * gains_of(wheels[i]);
    }
}

/// All three shrink together, so that a command beyond the limits still follows its curve.
Setpoint HolonomicDrive::setpoint_for(const Command& command) const {
    const auto tame = [](double value) { return std::clamp(value, -1e9, 1e9); };  // keeps the sums finite
    Arc rate{tame(command.speed), tame(command.turn_rate), tame(command.left)};
    double rim_speed = spec.rim_speed_for(rate.distance, rate.left, rate.turn);
    if (command.form == Command::Form::wheels) {
        std::vector<double> rim_speeds = command.wheel_speeds;
        rim_speed = 0;
        for (double& speed : rim_speeds) {
            speed = tame(speed) * spec.wheel_radius;
            rim_speed = std::max(rim_speed, std::abs(speed));
        }
        rate = arc_for(rim_speeds, 0);
    }
    const double excess = std::max({1.0, rim_speed / spec.max_speed, std::abs(rate.turn) / spec.max_turn_rate});
    return {.speed = rate.distance / excess, .turn_rate = rate.turn / excess, .left = rate.left / excess};
}

WheelSetting HolonomicDrive::setting_for(const Wheel& wheel, const Setpoint& setpoint) const {
    return {wheel.heading, gains_of(wheel).dot(Vec3(setpoint.speed, setpoint.left, setpoint.turn_rate))};
}

Arc HolonomicDrive::arc_for(std::span<const double> rim_travel, double /*steer*/) const {
    Vec3 motion = Vec3::Zero();
    for (Eigen::Index i = 0; i < motion_from_rims_.cols(); ++i) {
        motion += rim_travel[i] * motion_from_rims_.col(i);
    }
    return {.distance = motion[0], .turn = motion[2], .left = motion[1]};
}

}  // namespace simrob::host

// Two driven wheels on one axle, with a caster ahead and one behind.
#include <algorithm>
#include <cmath>

#include "physics/drive.hpp"

namespace simrob {
namespace {

class DifferentialDrive final : public Drive {
public:
    explicit DifferentialDrive(Fields& fields) {
        const double width = read_common_keys(fields);
        spec.type = "differential";
        spec.forms = {Command::Form::turn, Command::Form::wheels};
        spec.max_turn_rate = fields.number("max_turn_rate", rule::turn_rate, 2 * spec.max_speed / spec.track);
        suspension.sag = 0.04 * spec.wheel_radius;
        suspension.damping_ratio = 1;
        wheels = {{.name = "left",
                   .position = {0, spec.track / 2},
                   .radius = spec.wheel_radius,
                   .width = width,
                   .driven = true,
                   .motor = 0},
                  {.name = "right",
                   .position = {0, -spec.track / 2},
                   .radius = spec.wheel_radius,
                   .width = width,
                   .driven = true,
                   .motor = 1}};
    }

    /// Speed and turn rate shrink together, so that a command beyond the limits still follows its curve.
    Setpoint setpoint_for(const Command& command) const override {
        const auto tame = [](double value) { return std::clamp(value, -1e9, 1e9); };  // keeps the sums finite
        Arc rate{tame(command.speed), tame(command.turn_rate)};
        if (command.form == Command::Form::wheels) {
            rate = arc_for(std::array{tame(command.wheel_speeds[0]) * spec.wheel_radius,
                                      tame(command.wheel_speeds[1]) * spec.wheel_radius},
                           0);
        }
        const double faster_rim = std::abs(rate.distance) + std::abs(rate.turn) * spec.track / 2;
        const double excess = std::max({1.0, faster_rim / spec.max_speed, std::abs(rate.turn) / spec.max_turn_rate});
        return {rate.distance / excess, rate.turn / excess};
    }

    WheelSetting setting_for(const Wheel& wheel, const Setpoint& setpoint) const override {
        return {0, setpoint.speed - setpoint.turn_rate * wheel.position.y()};
    }

    Arc arc_for(std::span<const double> rim_travel, double /*steer*/) const override {
        return {(rim_travel[0] + rim_travel[1]) / 2, (rim_travel[1] - rim_travel[0]) / spec.track};
    }

    std::vector<Wheel> casters_for(const Bounds& body) const override {
        const double radius = 0.4 * spec.wheel_radius;
        const double least_reach = spec.track / 4;
        const auto caster_at = [&](double x) {
            return Wheel{.name = "caster", .position = {x, 0}, .radius = radius, .width = 2 * radius, .caster = true};
        };
        return {caster_at(std::max(body.max().x() - 1.1 * radius, least_reach)),
                caster_at(std::min(body.min().x() + 1.1 * radius, -least_reach))};
    }
};

}  // namespace

std::unique_ptr<Drive> make_differential_drive(Fields& fields) {
    return std::make_unique<DifferentialDrive>(fields);
}

}  // namespace simrob

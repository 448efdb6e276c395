// A drive kind: two driven wheels at the origin, and one ahead of them that steers.
#include <simrob/kinds.hpp>

using namespace simrob::host;

namespace {

class TricycleDrive final : public Drive {
public:
    explicit TricycleDrive(Fields& fields) {
        const double width = read_common_keys(fields);
        spec.forms = {Command::Form::steer};
        spec.wheelbase = fields.number("wheelbase", rule::length.positive());
        spec.max_steer = fields.number("max_steer", rule::angle.between(degree, 80 * degree), 45 * degree);
        spec.max_steer_rate = 2 * pi;
        spec.max_turn_rate = spec.max_speed * curvature(spec.max_steer);
        wheels = {{.name = "left", .position = {0, spec.track / 2}, .driven = true, .motor = 0},
                  {.name = "right", .position = {0, -spec.track / 2}, .driven = true, .motor = 1},
                  {.name = "front", .position = {spec.wheelbase, 0}, .motor = 2}};
        for (Wheel& wheel : wheels) {
            wheel.radius = spec.wheel_radius;
            wheel.width = width;
        }
    }

    Setpoint setpoint_for(const Command& command) const override {
        return {.speed = std::clamp(command.speed, -spec.max_speed, spec.max_speed),
                .steer = std::clamp(command.steer, -spec.max_steer, spec.max_steer)};
    }

    WheelSetting setting_for(const Wheel& wheel, const Setpoint& setpoint) const override {
        if (!wheel.driven) return {setpoint.steer, setpoint.speed / std::cos(setpoint.steer)};
        return {0, setpoint.speed * (1 - curvature(setpoint.steer) * wheel.position.y())};
    }

    Arc arc_for(std::span<const double> rim_travel, double steer) const override {
        const double distance = (rim_travel[0] + rim_travel[1]) / 2;
        return {distance, distance * curvature(steer)};
    }

private:
    double curvature(double steer) const { return std::tan(steer) / spec.wheelbase; }
};

const Registered<TricycleDrive> tricycle_kind("tricycle", "Two driven wheels, and one ahead that steers");

}  // namespace

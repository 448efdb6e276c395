// A car: its wheels steer so that all four axles meet in one point. The origin is abreast of that point.
#include <algorithm>
#include <cmath>

#include "core/physics/drive.hpp"

namespace simrob::host {
namespace {

class AckermannDrive final : public Drive {
public:
    explicit AckermannDrive(Fields& fields) {
        const double width = read_common_keys(fields);
        spec.type = "ackermann";
        spec.forms = {Command::Form::steer};
        spec.wheelbase = fields.number("wheelbase", rule::length.between(1e-3, 100));
        spec.max_steer = fields.number("max_steer", rule::angle.between(degree, 80 * degree), 35 * degree);
        spec.max_steer_rate = fields.number("max_steer_rate", rule::turn_rate, 120 * degree);
        spec.max_turn_rate = spec.max_speed * curvature(spec.max_steer);
        spec.steer_noise = fields.number("steer_noise", rule::angle.between(0, 1), spec.noise * spec.max_steer);
        spec.steer_offset = fields.number("steer_offset", rule::angle.between(-20 * degree, 20 * degree), 0);
        suspension.sag = 0.2 * spec.wheel_radius;
        suspension.damping_ratio = 0.5;

        const std::string driven = fields.choice("driven", {"rear", "front", "all"});
        const std::string steered = fields.choice("steered", {"front", "rear", "all"});
        const double rear = steered == "front" ? 0 : -spec.wheelbase / (steered == "all" ? 2 : 1);
        const double left = spec.track / 2;
        wheels = {{"front_left", {rear + spec.wheelbase, left}, spec.wheel_radius, width, driven != "rear"},
                  {"front_right", {rear + spec.wheelbase, -left}, spec.wheel_radius, width, driven != "rear"},
                  {"rear_left", {rear, left}, spec.wheel_radius, width, driven != "front"},
                  {"rear_right", {rear, -left}, spec.wheel_radius, width, driven != "front"}};
    }

    Setpoint setpoint_for(const Command& command) const override {
        return {.speed = std::clamp(command.speed, -spec.max_speed, spec.max_speed),
                .steer = std::clamp(command.steer, -spec.max_steer, spec.max_steer)};
    }

    WheelSetting setting_for(const Wheel& wheel, const Setpoint& setpoint) const override {
        // The wheel's velocity for a unit speed of the origin.
        const double bend = curvature(setpoint.steer);
        const double forward = 1 - bend * wheel.position.y();
        const double sideways = bend * wheel.position.x();
        if (wheel.position.x() == 0) return {0, setpoint.speed * forward};
        return {std::atan2(sideways, forward), setpoint.speed * std::sqrt(forward * forward + sideways * sideways)};
    }

    Arc arc_for(std::span<const double> rim_travel, double steer) const override {
        const std::size_t left = wheels[0].position.x() == 0 ? 0 : 2;  // of the axle that does not steer, if one
        const auto share = [&](std::size_t wheel) { return setting_for(wheels[wheel], {1, 0, steer}).rim_speed; };
        const double both = wheels[left].position.x() == 0 ? 2 : share(left) + share(left + 1);
        const double distance = (rim_travel[left] + rim_travel[left + 1]) / both;
        return {distance, distance * curvature(steer)};
    }

private:
    double curvature(double steer) const { return std::tan(steer) / spec.wheelbase; }
};

const Registered<AckermannDrive> ackermann_kind("ackermann",
                                                "Like a car: the front wheels steer, or the rear wheels, or all four");
const Registered<AckermannDrive> ackerman_kind("ackerman", "");

}  // namespace
}  // namespace simrob::host

#include "core/physics/drive.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace simrob::host {
namespace {

/// What the author of a kind has to change, or null.
const char* find_flaw(const Drive& drive) {
    if (drive.spec.forms.empty()) return "it obeys no command; set `spec.forms`";
    for (std::size_t i = 0; i < drive.wheels.size(); ++i) {
        const Wheel& wheel = drive.wheels[i];
        if (wheel.caster) return "a caster is listed in its `wheels`; return casters from `casters_for`";
        if (!(wheel.radius > 0 && wheel.width > 0)) return "give each wheel a `radius` and a `width`";
        if (wheel.motor > i)
            return "a wheel's `motor` must be its own index, or the index of an earlier wheel on the same motor";
        const auto [steer, rim_speed] = drive.setting_for(wheel, {.speed = 1});
        if (!std::isfinite(steer + rim_speed)) return "`setting_for` gives numbers that are not finite";
    }
    return nullptr;
}

SystematicError read_systematic_error(const Value& keys, const Drive& drive) {
    const NumberRule share = rule::number.between(-0.5, 0.5);
    Fields fields(keys);
    SystematicError error{std::vector<double>(drive.wheels.size()), fields.number("track", share, 0)};
    const Value* radii = fields.optional("wheel_radius");
    fields.finish();
    if (radii == nullptr) return error;
    const std::vector<Value> given = radii->is_list() ? radii->children : std::vector{*radii};
    const bool has_sides = !drive.spec.is_omni();
    const bool has_gears = std::ranges::any_of(drive.wheels, &Wheel::is_geared);
    if (given.size() != 1 && !(given.size() == 2 && has_sides) && (given.size() != drive.wheels.size() || has_gears)) {
        radii->fail_expecting(has_gears || drive.wheels.size() == 2
                                  ? "one fraction, or one for each side, as in [1%, -0.5%]"
                                  : fmt::format("one fraction, or one for each of the {} wheels", drive.wheels.size()));
    }
    for (std::size_t i = 0; i < drive.wheels.size(); ++i) {
        error.wheel_radii[i] = share.read(given[i % given.size()]);
    }
    return error;
}

}  // namespace

double Drive::read_common_keys(Fields& fields) {
    const NumberRule size = rule::length.between(1e-3, 100);
    spec.track = fields.number("track", size);
    spec.wheel_radius = fields.number("wheel_radius", size);
    const double width = fields.number("wheel_width", size, spec.wheel_radius / 2);

    constexpr double usual_wheel_speed = 50;  // rad/s
    spec.max_speed = fields.number("max_speed", rule::speed, usual_wheel_speed * spec.wheel_radius);
    spec.max_accel = fields.number("max_accel", rule::acceleration, 0);  // the chassis works out the default
    spec.noise = fields.number("noise", rule::number.between(0, 1), 0);
    spec.max_turn_rate = 2 * spec.max_speed / spec.track;
    suspension.sag = 0.04 * spec.wheel_radius;
    suspension.damping_ratio = 1;
    max_torque = fields.number("max_torque", rule::torque, 0);

    Fields springs(fields.section("suspension"));
    suspension.stiffness = springs.number("stiffness", rule::number.between(1e-3, 1e9), 0);
    suspension.damping = springs.number("damping", rule::number.between(1e-3, 1e9), 0);
    suspension.travel = springs.number("travel", rule::length.between(0, 10), spec.wheel_radius / 2);
    springs.finish();
    return width;
}

std::shared_ptr<Drive> make_drive(const RobotDescription& robot) {
    Fields fields(robot.drive);
    const RegisteredKind& kind = find_registered(RegisteredKind::Family::drive, fields.required("type"), robot.kinds);
    std::shared_ptr<Drive> drive = std::get<DriveFactory>(kind.factory)(fields, robot).share();
    const Value& error = fields.section("systematic_error");
    fields.section("wheel_mesh");  // already loaded, but worth suggesting
    fields.finish();
    if (const char* remedy = find_flaw(*drive))
        robot.drive.fail(fmt::format("the kind '{}' needs fixing: {}", kind.name, remedy));
    if (drive->spec.type.empty()) drive->spec.type = kind.name;
    drive->spec.wheel_count = drive->wheels.size();
    drive->error = read_systematic_error(error, *drive);
    return drive;
}

}  // namespace simrob::host

#include "tools/calibrate/measured_drive.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/model/fields.hpp"

namespace simrob::host::calibration {
namespace {

constexpr double tape_accuracy = 0.003;

constexpr auto measurands = std::to_array<Measurand>({
    {"distance", Dimension::length, tape_accuracy, [](const PlanarPose& end) { return std::hypot(end.x, end.y); }},
    {"x", Dimension::length, tape_accuracy, [](const PlanarPose& end) { return end.x; }},
    {"y", Dimension::length, tape_accuracy, [](const PlanarPose& end) { return end.y; }},
    {"turn", Dimension::angle, 2 * degree, [](const PlanarPose& end) { return end.yaw; }},
});

/// What must be the same in the recording and in the robot file, for turns of the wheels to mean the same.
std::string drive_train(const RobotModel& robot) {
    const SensorSpec* encoder = find_encoder(robot);
    if (encoder == nullptr) return robot.drive.type + ", without encoders";
    return fmt::format("{}, with encoders of {} ticks", robot.drive.type, property(*encoder, "ticks"));
}

/// The standard deviation of a measurand, if the end pose has this covariance.
double spread_of(const Measurand& measurand, const PlanarPose& end, const Mat3& covariance) {
    constexpr double step = 1e-6;
    const Vec3 moved(measurand.read({end.x + step, end.y, end.yaw}), measurand.read({end.x, end.y + step, end.yaw}),
                     measurand.read({end.x, end.y, end.yaw + step}));
    const Vec3 gradient = (moved - Vec3::Constant(measurand.read(end))) / step;
    return std::sqrt(std::max(gradient.dot(covariance * gradient), 0.0));
}

double read_measured(const Measurand& measurand, const Value& typed, double tyre_travel) {
    const double value = NumberRule{measurand.dimension}.read(typed);
    const bool has_unit = read_quantity(typed).dimension != Dimension::none;
    if (measurand.dimension == Dimension::angle && !has_unit && value != 0) {
        typed.fail(fmt::format("give its unit, as in {0}deg or {0}rad", typed.text));
    }
    if (measurand.name == "distance" && value < 0)
        typed.fail("a distance is always positive, even in reverse; leave out the minus");
    if (measurand.dimension == Dimension::length && std::abs(value) > 5 * tyre_travel) {
        typed.fail(fmt::format("that is {}, and the wheels rolled only {}; {}", with_unit(value, Dimension::length),
                               with_unit(tyre_travel, Dimension::length),
                               has_unit ? "check its unit" : fmt::format("did you mean {}cm?", typed.text)));
    }
    return value;
}

}  // namespace

const SensorSpec* find_encoder(const RobotModel& robot) {
    const auto encoder = std::ranges::find(robot.sensors, "encoder", &SensorSpec::kind);
    return encoder != robot.sensors.end() ? &*encoder : nullptr;
}

MeasuredDrive::MeasuredDrive(const SensorLog& log, const Value& measured, const RobotModel& robot, Remarks& remarks)
    : name(log.name()), motion(log) {
    if (log.robot().drive.type != robot.drive.type || (!log.is_bag && drive_train(log.robot()) != drive_train(robot))) {
        log.fail(fmt::format("its robot is {}, and the one to calibrate is {}; record it again with that robot file",
                             drive_train(log.robot()), drive_train(robot)));
    }
    const double tyre_travel = motion.tyre_travel(robot.drive);
    if (!(tyre_travel > tape_accuracy)) {
        log.fail("the wheels do not turn in this recording; check the encoders, or give it as a --wall");
    }
    if (log.was_cut_off() && motion.ends_moving()) {
        remarks.warnings.push_back(
            fmt::format("{} ends while the robot moves, so your measurement includes a distance that is not in the "
                        "recording; let the controller finish by itself, without --duration or Ctrl-C",
                        name));
    }

    const PlanarPose end = motion.end(robot.drive);
    const Mat3 scatter = motion.scatter(robot.drive);
    Fields fields(measured);
    for (const Measurand& measurand : measurands) {
        if (const Value* typed = fields.optional(std::string(measurand.name))) {
            const double sigma = std::hypot(measurand.accuracy, spread_of(measurand, end, scatter));
            measurements.push_back({&measurand, read_measured(measurand, *typed, tyre_travel), sigma, *typed});
        }
    }
    fields.finish();
}

}  // namespace simrob::host::calibration

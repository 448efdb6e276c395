#include "tools/calibrate/motion.hpp"

#include <algorithm>
#include <cmath>

namespace simrob::host::calibration {
namespace {

double effective_track(const DriveSpec& drive) {
    return drive.track * drive.track_factor;
}

/// The signed length of the circular arc from one pose to the next.
double arc_length(const PlanarPose& from, const PlanarPose& to) {
    const double half_turn = (to.yaw - from.yaw) / 2;
    const double heading = from.yaw + half_turn;
    const double chord = (to.x - from.x) * std::cos(heading) + (to.y - from.y) * std::sin(heading);
    return half_turn == 0 ? chord : chord * half_turn / std::sin(half_turn);
}

}  // namespace

double Motion::Increment::faster_wheel_turn() const {
    return std::abs(wheel_turn) + std::abs(right_lead) / 2;
}

double Motion::Increment::distance(const DriveSpec& drive) const {
    return wheel_turn * drive.wheel_radius;
}

double Motion::Increment::turn(const DriveSpec& drive) const {
    if (steers(drive)) return distance(drive) * std::tan(servo + drive.steer_offset) / drive.wheelbase;
    return right_lead * drive.wheel_radius / effective_track(drive);
}

Motion::Motion(const SensorLog& log) {
    const DriveSpec& drive = log.robot().drive;
    const std::span<const Reading> odometry = log.odometry();
    for (std::size_t i = 1; i < odometry.size(); ++i) {
        const PlanarPose from = reckoned_pose(odometry[i - 1]);
        const PlanarPose to = reckoned_pose(odometry[i]);
        const double distance = arc_length(from, to);
        const double turn = to.yaw - from.yaw;

        constexpr double shortest_duration = 1e-3;  // a device's clock may give two samples one time
        Increment increment{.duration = std::max(odometry[i].time - odometry[i - 1].time, shortest_duration),
                            .wheel_turn = distance / drive.wheel_radius};
        if (!steers(drive)) {
            increment.right_lead = turn * effective_track(drive) / drive.wheel_radius;
        } else if (distance != 0) {
            increment.servo = std::atan(turn * drive.wheelbase / distance) - drive.steer_offset;
        }
        increments_.push_back(increment);
    }
}

PlanarPose Motion::end(const DriveSpec& drive, double imbalance) const {
    PlanarPose pose;
    for (const Increment& measured : increments_) {
        Increment increment = measured;
        increment.wheel_turn += imbalance * measured.right_lead / 2;
        increment.right_lead += imbalance * measured.wheel_turn * 2;
        pose = pose.after_arc(increment.distance(drive), increment.turn(drive));
    }
    return pose;
}

Mat3 Motion::scatter(const DriveSpec& drive) const {
    const double slip = assumed_slip(drive);
    const double steering_play = std::max(drive.steer_noise, 0.7 * degree);
    constexpr double noise_period = 0.1;

    const PlanarPose last = end(drive);
    Mat3 covariance = Mat3::Zero();
    PlanarPose pose;
    for (const Increment& increment : increments_) {
        pose = pose.after_arc(increment.distance(drive), increment.turn(drive));
        const double travel = increment.faster_wheel_turn() * drive.wheel_radius;
        const double length_error = slip * travel / std::sqrt(2);
        const double turn_error =
            steers(drive) ? steering_play * travel / drive.wheelbase : 2 * length_error / effective_track(drive);

        // The first error shifts the rest of the path, and the second turns it about this point.
        const Vec3 shift = length_error * Vec3(std::cos(pose.yaw), std::sin(pose.yaw), 0);
        const Vec3 rotation = turn_error * Vec3(pose.y - last.y, last.x - pose.x, 1);
        covariance += (shift * shift.transpose() + rotation * rotation.transpose()) * noise_period / increment.duration;
    }
    return covariance;
}

double Motion::tyre_travel(const DriveSpec& drive) const {
    double turn = 0;
    for (const Increment& increment : increments_) {
        turn += increment.faster_wheel_turn();
    }
    return turn * drive.wheel_radius;
}

bool Motion::ends_moving() const {
    const auto wheel_speed = [](const Increment& increment) {
        return increment.faster_wheel_turn() / increment.duration;
    };
    return !increments_.empty() &&
           wheel_speed(increments_.back()) > wheel_speed(std::ranges::max(increments_, {}, wheel_speed)) / 4;
}

}  // namespace simrob::host::calibration

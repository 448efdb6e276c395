// Times, poses and velocities, to and from their messages.
#pragma once

#include <Eigen/Geometry>

#include "core/model/robot.hpp"
#include "io/ros/messages.hpp"

namespace simrob::host::ros {

inline std::int64_t to_nanoseconds(double seconds) {
    return std::llround(1e9 * seconds);
}

inline Time stamp_at(std::int64_t nanoseconds) {
    constexpr std::int64_t second = 1'000'000'000;
    return {static_cast<std::int32_t>(nanoseconds / second), static_cast<std::uint32_t>(nanoseconds % second)};
}

inline Vec3 to_vector(const Vector3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline Pose to_pose(const Vector3& place, const Quaternion& turn) {
    return {to_vector(place), Eigen::Quaterniond(turn.w, turn.x, turn.y, turn.z).normalized().toRotationMatrix()};
}

inline Transform to_transform(const Pose& pose) {
    const Eigen::Quaterniond turn(pose.rotation);
    return {{pose.position.x(), pose.position.y(), pose.position.z()}, {turn.x(), turn.y(), turn.z(), turn.w()}};
}

/// A camera's frame in ROS has z ahead, x to the right and y down.
inline Pose optical_frame() {
    return {Vec3::Zero(), Mat3{{0, 0, 1}, {-1, 0, 0}, {0, -1, 0}}};
}

/// The nearest to a command that this robot can do.
Twist twist_for(const Command& command, const RobotModel& robot);
/// A car cannot turn on the spot, so at rest it keeps the steering angle of `last`.
Command command_for(const Twist& twist, const DriveSpec& drive, const Command& last);

}  // namespace simrob::host::ros

#include "io/ros/geometry.hpp"

#include <algorithm>

namespace simrob::host::ros {
namespace {

/// Forward, left and turn, for a robot without steering.
Vec3 motion_of_wheels(const std::vector<double>& speeds, const RobotModel& robot) {
    const DriveSpec& drive = robot.drive;
    const bool is_mecanum = drive.type == "mecanum" && speeds.size() == 4;
    Vec3 motion = Vec3::Zero();
    for (std::size_t i = 0; i < speeds.size(); ++i) {
        const double side = i % 2 == 0 ? -1 : 1;
        Vec3 effect(1, 0, 2 * side / (drive.track * drive.track_factor));
        if (is_mecanum) effect.y() = i < 2 ? side : -side;
        if (drive.is_omni()) effect = 2 * (robot.links[1 + i].rest.rotation.col(0) + Vec3::UnitZ() / drive.track);
        motion += speeds[i] * drive.wheel_radius / static_cast<double>(speeds.size()) * effect;
    }
    return motion;
}

}  // namespace

Twist twist_for(const Command& command, const RobotModel& robot) {
    const DriveSpec& drive = robot.drive;
    if (drive.max_steer > 0) {
        const double speed = std::clamp(command.speed, -drive.max_speed, drive.max_speed);
        return {
            {speed},
            {0, 0, speed * std::tan(std::clamp(command.steer, -drive.max_steer, drive.max_steer)) / drive.wheelbase}};
    }
    if (drive.wheel_count == 0) return {};
    Vec3 motion = command.form == Command::Form::wheels ? motion_of_wheels(command.wheel_speeds, robot)
                                                        : Vec3(command.speed, command.left, command.turn_rate);
    motion = motion.cwiseMax(-1e9).cwiseMin(1e9);
    motion /= std::max({1.0, drive.rim_speed_for(motion[0], motion[1], motion[2]) / drive.max_speed,
                        std::abs(motion[2]) / drive.max_turn_rate});
    return {{motion[0], motion[1]}, {0, 0, motion[2]}};
}

Command command_for(const Twist& twist, const DriveSpec& drive, const Command& last) {
    const double speed = twist.linear.x;
    if (drive.max_steer > 0)
        return {Command::Form::steer, speed,
                speed == 0 ? last.steer : std::atan(twist.angular.z * drive.wheelbase / speed)};
    const bool moves_sideways = std::ranges::count(drive.forms, Command::Form::move) > 0;
    return {.form = moves_sideways ? Command::Form::move : Command::Form::turn,
            .speed = speed,
            .turn_rate = twist.angular.z,
            .left = moves_sideways ? twist.linear.y : 0};
}

}  // namespace simrob::host::ros

// What a device says of itself, and whether that is the robot of the file.
#pragma once

#include <simrob_protocol.h>

#include <map>
#include <optional>

#include "core/model/robot.hpp"

namespace simrob::host {

struct Part {
    SimrobRole role = SIMROB_ROLE_SENSOR;
    std::string name;
    std::string kind;
    std::size_t value_count = 1;
    float ticks = 0;
};

// The kinds of sensor that only serve odometry.
inline constexpr const char* steering_kind = "steering";
inline constexpr const char* wheel_angles_kind = "wheel_angles";

/// The first encoder, if there is one.
std::optional<std::size_t> odometry_encoder(const RobotModel& robot);

/// All that a device must have to be this robot: its sensors but for `odometry`, its actuators, and then what odometry
/// needs. Throws InputError if the protocol cannot carry that.
std::vector<Part> parts_of(const RobotModel& robot);

class DeviceDescription {
public:
    /// Of a WELCOME or a PART.
    void take(SimrobFrame frame);
    bool is_complete() const;

    /// The device's number for each of `parts_of(robot)`. Throws LinkError, which names every mismatch.
    std::vector<std::uint8_t> match(const RobotModel& robot, std::vector<std::string>& warnings) const;

    std::string name;
    Micros longest_watchdog{};  ///< 0 if it has only the usual one
    bool is_wide = false;

private:
    void compare_limits(const DriveSpec& drive, std::vector<std::string>& warnings) const;

    std::optional<std::size_t> part_count_;
    std::string drive_;
    double max_wheel_speed_ = 0;
    double max_steer_ = 0;
    std::map<std::uint8_t, Part> parts_;
};

}  // namespace simrob::host

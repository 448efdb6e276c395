// Tells the user of commands that a robot's limits will clamp.
#pragma once

#include <bitset>
#include <string>
#include <vector>

#include "core/model/actuators.hpp"

namespace simrob::host {

/// What the drive makes of a speed with a steering angle or a turn rate.
Command clamped(Command command, const DriveSpec& drive);

/// It speaks once of each kind of limit, however many ticks and robots go beyond it.
class LimitCheck {
public:
    // Each gives a sentence that names the value and the limit.
    std::vector<std::string> check(const Command& command, const DriveSpec& drive);
    std::vector<std::string> check(const Actuation& actuation, const ActuatorSpec& actuator);

private:
    enum class Limit { speed, steer, turn_rate, wheel_speed, servo, joint, joint_speed, count };

    /// True only the first time for each limit.
    bool is_first_excess(Limit limit, double value, double least, double most);
    bool is_first_excess(Limit limit, double value, double most) { return is_first_excess(limit, value, -most, most); }
    void check_wheels(const Command& command, const DriveSpec& drive, std::vector<std::string>& found);

    std::bitset<static_cast<std::size_t>(Limit::count)> said_;
};

}  // namespace simrob::host

// The parts of a robot that take commands.
#pragma once

#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "core/model/signals.hpp"

namespace simrob::host {

struct DriveSpec {
    std::string type;
    std::vector<Command::Form> forms;  ///< the commands that it obeys
    std::size_t wheel_count = 0;       ///< casters do not count
    double wheel_radius = 0;
    double track = 0;
    double track_factor = 1;  ///< a skid or mecanum drive turns as if its track were this many times as wide
    double wheelbase = 0;     ///< 0 with a single axle
    double max_speed = 0;
    double max_turn_rate = 0;
    double max_accel = 0;
    double max_steer = 0;  ///< 0 without steering
    double max_steer_rate = 0;
    double noise = 0;         ///< standard deviation of a wheel's travel, as a fraction
    double steer_noise = 0;   ///< standard deviation of the steering angle
    double steer_offset = 0;  ///< where a real robot's wheels point when its servo is centred; the link allows for it

    double max_wheel_speed() const { return wheel_count > 0 ? max_speed / wheel_radius : 0; }
    /// Whether its wheels stand round a circle, and not on a left and a right side.
    bool is_omni() const { return type == "omni"; }
    /// What `max_speed` limits, for a drive that does not steer: how fast a wheel's rim may have to go.
    double rim_speed_for(double forward, double left, double turn_rate) const {
        const double straight = is_omni() ? std::hypot(forward, left) : std::abs(forward) + std::abs(left);
        return straight + std::abs(turn_rate) * track * track_factor / 2;
    }
};

/// Something besides the drive that a controller can command.
struct ActuatorSpec {
    std::string name;
    std::string kind;
    std::size_t value_count = 1;                              ///< the most that it takes at once
    double least = -std::numeric_limits<double>::infinity();  ///< values are clamped to these
    double most = std::numeric_limits<double>::infinity();
    double max_rate = std::numeric_limits<double>::infinity();  ///< how fast it follows, in its unit a second
    /// The least and most of each value, where those of a joint's axes are narrower.
    std::vector<std::pair<double, double>> axis_limits;

    /// Whether its values hold until the next ones, unlike a message.
    bool holds() const { return kind == "servo" || kind.starts_with("joint"); }
};

}  // namespace simrob::host

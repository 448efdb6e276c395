// Keeps a command within a robot's limits, so that the simulator has nothing to warn of.
#pragma once

#include <algorithm>
#include <cmath>
#include <simrob/controller.hpp>
#include <string_view>

namespace simrob {
inline namespace sdk1 {

/// What the robot would make of a `steer`, `turn` or `move` command. The parts of the last two shrink together, so that
/// it keeps its curve.
inline Command within_limits(const Robot& robot, Command command) {
    const SimrobRobot& body = robot.description();
    if (command.form == SIMROB_STEER) {
        command.speed = std::clamp(command.speed, -body.max_speed, body.max_speed);
        command.steer = std::clamp(command.steer, -body.max_steer, body.max_steer);
    } else if ((command.form == SIMROB_TURN || command.form == SIMROB_MOVE) && body.wheel_count > 0) {
        const double turning = std::abs(command.turn_rate);
        const double straight = std::string_view(body.drive) == "omni"
                                    ? std::hypot(command.speed, command.left)
                                    : std::abs(command.speed) + std::abs(command.left);
        const double outer_wheel = straight + turning * (body.track_factor * body.track) / 2;
        const double excess = std::max({1.0, outer_wheel / body.max_speed, turning / body.max_turn_rate});
        command.speed /= excess;
        command.left /= excess;
        command.turn_rate /= excess;
    }
    return command;
}

}  // namespace sdk1
}  // namespace simrob

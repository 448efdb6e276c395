// Turns keys or a gamepad's stick into commands.
#pragma once

#include <algorithm>
#include <array>

#include "core/model/actuators.hpp"

namespace simrob::host::viewer {

struct Teleop {
    bool has_the_wheel = false;
    bool demonstrates = false;  ///< each run is recorded
    bool is_waiting = false;    ///< such a run begins with the first touch, so that it does not teach standing still
    double pace = 0.25;         ///< the share of the top speed that a full push gives

    /// `stick` is forwards and to the left, each from -1 to 1.
    Command command(const DriveSpec& drive, const std::array<double, 2>& stick) const {
        Command command{.form = drive.forms.front(), .speed = stick[0] * pace * drive.max_speed};
        if (command.form == Command::Form::steer) {
            command.steer = stick[1] * drive.max_steer;
        } else {
            constexpr double fastest_by_hand = 5;  // rad/s
            command.turn_rate = stick[1] * pace * std::min(drive.max_turn_rate, fastest_by_hand);
        }
        return command;
    }
};

}  // namespace simrob::host::viewer

// The hardware that the board's pins drive. Each reads its pins and figures from its item of the rig's `wiring`.
#pragma once

#include <optional>

#include "board.hpp"
#include "core/model/fields.hpp"

namespace simrob::host::rig {

/// As in "D7", "A0" or "GP7".
int read_pin(const Board& board, Fields& fields, const std::string& key);

/// A DC motor behind an H-bridge. It stands still within its dead band, and lags behind the power that it gets.
class Motor {
public:
    Motor(Board& board, Fields& fields);
    Motor(const Motor&) = delete;

    /// Moves on by one step, with the mean power since the last.
    void turn(double step);
    double speed() const { return speed_; }

    /// The first and last time that its enable pin was high.
    std::optional<Micros> first_powered;
    std::optional<Micros> last_powered;

private:
    void catch_up();

    Board& board_;
    double top_speed_;
    double dead_band_;
    double lag_;
    bool enable_ = false;
    bool forward_ = false;
    bool backward_ = false;
    Micros caught_up_to_{};
    Micros forward_time_{};  ///< less the time backwards, in this step
    double speed_ = 0;
};

/// Takes the length of each pulse for an angle. The episode limits how fast it follows.
class HobbyServo {
public:
    HobbyServo(Board& board, Fields& fields);
    HobbyServo(const HobbyServo&) = delete;

    double angle() const { return angle_; }

private:
    void take_pulse(Micros length);

    double pulse_per_degree_;
    Micros rose_at_{};
    double angle_ = 0;
};

}  // namespace simrob::host::rig

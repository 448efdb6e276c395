#include "outputs.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace simrob::host::rig {

int read_pin(const Board& board, Fields& fields, const std::string& key) {
    return static_cast<int>(find_name(board.pin_names(), fields.required(key), "pin"));
}

Motor::Motor(Board& board, Fields& fields)
    : board_(board),
      top_speed_(fields.number("top_speed", rule::turn_rate)),
      dead_band_(fields.number("dead_band", rule::number.between(0, 0.9))),
      lag_(fields.number("lag", rule::time)) {
    for (const auto& [key, level] : {std::pair{"enable", &enable_}, {"forward", &forward_}, {"backward", &backward_}}) {
        board.on_change(read_pin(board, fields, key), [this, level = level](bool is_high) {
            catch_up();
            *level = is_high;
        });
    }
}

void Motor::catch_up() {
    const Micros since = std::exchange(caught_up_to_, board_.now());
    if (!enable_) return;
    if (!first_powered) first_powered = since;
    last_powered = caught_up_to_;
    if (forward_) forward_time_ += caught_up_to_ - since;
    if (backward_) forward_time_ -= caught_up_to_ - since;
}

void Motor::turn(double step) {
    catch_up();
    const double power = to_seconds(std::exchange(forward_time_, {})) / step;
    const double share = std::max(std::abs(power) - dead_band_, 0.0) / (1 - dead_band_);
    speed_ = std::lerp(std::copysign(share * top_speed_, power), speed_, std::exp(-step / lag_));

    constexpr double sticking_speed = 0.02;  // rad/s
    if (share == 0 && std::abs(speed_) < sticking_speed) speed_ = 0;
}

HobbyServo::HobbyServo(Board& board, Fields& fields)
    : pulse_per_degree_(fields.number("pulse_per_degree", rule::number)) {
    board.on_change(read_pin(board, fields, "signal"), [this, &board](bool is_high) {
        if (is_high) {
            rose_at_ = board.now();
        } else {
            take_pulse(board.now() - rose_at_);
        }
    });
}

void HobbyServo::take_pulse(Micros length) {
    constexpr Micros centre{1500};
    constexpr Micros farthest{1000};
    if (std::chrono::abs(length - centre) > farthest) return;
    angle_ = static_cast<double>((length - centre).count()) / pulse_per_degree_ * degree;
}

}  // namespace simrob::host::rig

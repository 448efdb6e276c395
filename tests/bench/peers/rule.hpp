// The one control rule that SimRob and its peers drive by. It is called ten times a second.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace bench {

struct Move {
    double speed = 0;
    double turn = 0;  ///< a rover's turn rate, or a buggy's steering angle; positive is left
};

class Rule {
public:
    Rule(bool is_buggy, std::vector<double> bearings) : is_buggy_(is_buggy), bearings_(std::move(bearings)) {}

    /// There is a range for each bearing. `measured` holds the speed and the turn rate.
    Move decide(const double* ranges, const Move& measured) {
        ++scans_;
        const bool stands = std::abs(measured.speed) < 0.05 && std::abs(measured.turn) < 0.1;
        ticks_standing_ = stands ? ticks_standing_ + 1 : 0;
        if (ticks_standing_ >= 8) {
            ticks_standing_ = 0;
            escape_ = escape_ > 0 ? -6 : 15;  // stuck in reverse too, it tries forwards
            side_ = -side_;
        }
        const Sight sight = look(ranges);
        return is_buggy_ ? drive_buggy(sight) : drive_rover(sight);
    }

    long scans() const { return scans_; }

private:
    struct Sight {
        double ahead = HUGE_VAL;
        double left = HUGE_VAL;
        double right = HUGE_VAL;
    };

    Sight look(const double* ranges) const {
        Sight sight;
        for (std::size_t i = 0; i < bearings_.size(); ++i) {
            const double bearing = bearings_[i];
            if (std::abs(bearing) > 1.1) continue;
            if (std::abs(bearing) < 0.6) sight.ahead = std::min(sight.ahead, ranges[i]);
            if (bearing > 0.1) sight.left = std::min(sight.left, ranges[i]);
            if (bearing < -0.1) sight.right = std::min(sight.right, ranges[i]);
        }
        return sight;
    }

    /// Gives the direction to drive in.
    double take_escape_tick() {
        const int direction = escape_ > 0 ? -1 : 1;
        escape_ += direction;
        return direction;
    }

    /// It drives straight, and turns on the spot while something is ahead.
    Move drive_rover(const Sight& sight) {
        if (escape_ != 0) return {0.3 * take_escape_tick(), 0.8 * side_};
        if (sight.ahead < 0.7) return {0, 1.5 * side_};
        side_ = sight.left > sight.right ? 1 : -1;
        return {0.5, 0};
    }

    /// It steers towards the freer side, and reverses when it is blocked.
    Move drive_buggy(const Sight& sight) {
        if (escape_ != 0) return {take_escape_tick(), -0.6 * side_};
        side_ = sight.left > sight.right ? 1 : -1;
        if (sight.ahead < 0.7) escape_ = 20;
        return {1, std::min({sight.ahead, sight.left, sight.right}) < 3 ? 0.6 * side_ : 0};
    }

    bool is_buggy_;
    std::vector<double> bearings_;
    long scans_ = 0;
    int ticks_standing_ = 0;
    int escape_ = 0;  ///< the ticks left of backing away; negative for going forwards
    double side_ = 1;
};

}  // namespace bench

// What motors and servos share.
#pragma once

#include <math.h>

namespace simrob {

constexpr double degree = M_PI / 180;

/// How often their outputs are worked out.
constexpr double motion_rate = 100;  // Hz
constexpr double motion_period = 1 / motion_rate;

/// `value`, or the nearest to it that is no farther than `most` from zero.
inline double limit(double value, double most) {
    return fmax(-most, fmin(value, most));
}

/// As in the robot file's `drive`.
struct DriveLimits {
    double wheel_radius;
    double max_speed;
    double max_accel;

    double max_wheel_speed() const { return max_speed / wheel_radius; }
    /// Of a wheel's speed, in one period.
    double max_change() const { return max_accel / wheel_radius * motion_period; }
};

}  // namespace simrob

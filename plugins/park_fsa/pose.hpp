// A position and heading on the ground.
#pragma once

#include <cmath>
#include <numbers>

namespace park {

inline constexpr double degree = std::numbers::pi / 180;

/// The sign of the speed.
using Direction = int;
inline constexpr Direction forwards = 1;
inline constexpr Direction backwards = -1;

struct Pose {
    double x = 0;
    double y = 0;
    double heading = 0;

    /// Where `local`, given in this pose's frame, is in the outer frame.
    Pose operator*(const Pose& local) const {
        const double cos = std::cos(heading);
        const double sin = std::sin(heading);
        return {x + cos * local.x - sin * local.y, y + sin * local.x + cos * local.y, heading + local.heading};
    }

    /// After driving along an arc. A positive curvature steers left, and a negative length reverses.
    Pose after(double curvature, double length) const {
        const double turn = curvature * length;
        if (std::abs(turn) < 1e-9) return *this * Pose{length, 0, 0};
        return *this * Pose{std::sin(turn) / curvature, (1 - std::cos(turn)) / curvature, turn};
    }

    Pose inverse() const { return Pose{0, 0, -heading} * Pose{-x, -y, 0}; }
};

}  // namespace park

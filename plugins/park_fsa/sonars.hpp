// Gives each sonar its jobs according to where it is mounted. Their names and order do not matter.
#pragma once

#include <vector>

#include "sonar.hpp"

namespace park {

/// A sonar that watches the way ahead or behind.
struct Guard {
    const Sonar* sonar = nullptr;
    double reach = 0;  ///< a farther echo may come from beside the robot's way
    double cos_slant = 0;
    double behind_bumper = 0;

    double room(double range) const { return range * cos_slant - behind_bumper; }
};

/// The lists point into `all`.
struct Sonars {
    /// Throws, and says what is wrong with each sonar, if none could find the cars, or a kerb that is needed.
    Sonars(const SimrobRobot& robot, double kerb_height, bool needs_kerb);
    Sonars(const Sonars&) = delete;
    Sonars& operator=(const Sonars&) = delete;
    ~Sonars() = default;

    std::vector<Sonar> all;
    std::vector<Guard> front;
    std::vector<Guard> rear;
    std::vector<const Sonar*> right;  ///< they hear parked cars
    std::vector<const Sonar*> low;    ///< those of them that hear the kerb from a lane, the best first
    double car_reach = 0;             ///< how far from the robot's right side a parked car is heard
};

}  // namespace park

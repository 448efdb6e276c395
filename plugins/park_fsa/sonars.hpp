// Gives each sonar a job according to where it is mounted. Their names and order do not matter.
#pragma once

#include <simrob/controller.hpp>
#include <vector>

#include "pose.hpp"

namespace park {

struct Sonar {
    std::size_t index = 0;  ///< among the robot's sensors
    Pose mount;
    double half_cone = 0;
    double sigma = 0;
    double max_range = 0;
    double above_kerb = 0;    ///< how much higher than the kerb it is; 0 if it is lower
    bool hears_kerb = false;  ///< if not, whatever it hears is taller than a kerb
};

struct Sonars {
    /// Throws if no sonar could find the kerb.
    Sonars(const SimrobRobot& robot, double kerb_height);

    std::vector<Sonar> front;
    std::vector<Sonar> rear;
    std::vector<Sonar> right;  ///< foremost first
};

}  // namespace park

// Gives each sonar a job according to where it is mounted. Their names and order do not matter.
#pragma once

#include <simrob/controller.hpp>
#include <vector>

#include "pose.hpp"
#include "size.hpp"

namespace park {

/// A figure that only some sensors have.
double property_of(const SimrobSensor& sensor, const std::string& name, double fallback);

struct Sonar {
    std::size_t index = 0;  ///< among the robot's sensors
    Pose mount;
    double half_cone = 0;
    double sigma = 0;
    double min_range = 0;
    double max_range = 0;
    double above_kerb = 0;    ///< how much higher than the kerb it is; 0 if it is lower
    bool hears_kerb = false;  ///< if not, whatever it hears is taller than a kerb
    double edge_range = 0;    ///< beyond this, the end of a car is too faint to hear from the side

    /// How far past the end of a car it still hears it, at this range.
    double overhang(double range) const;
};

struct Sonars {
    /// Throws if no sonar could find the kerb.
    Sonars(const SimrobRobot& robot, double kerb_height);

    /// The least room that the front and rear sonars can measure for sure.
    double least_room() const;
    /// The stated noise of the best sonar that hears the kerb.
    double kerb_sigma() const;

    std::vector<Sonar> front;
    std::vector<Sonar> rear;
    std::vector<Sonar> right;  ///< foremost first
    double slowest_rate = 0;   ///< of those on the right
};

}  // namespace park

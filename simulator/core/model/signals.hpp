// What passes between a controller and its robot in one tick.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace simrob::host {

struct NamedValue {
    std::string name;
    double value = 0;
};

/// A sensor's newest sample. A range is inf without an echo, -inf when too close and NaN when invalid.
struct Reading {
    std::vector<double> values;
    double time = 0;          ///< when it was sampled
    std::uint64_t count = 0;  ///< samples so far
};

/// A controller gives one of the first three.
enum class Progress { running, done, gave_up, failed };

struct Command {
    enum class Form { steer, turn, wheels };

    Form form = Form::turn;
    double speed = 0;
    double steer = 0;  ///< the bicycle angle
    double turn_rate = 0;
    std::vector<double> wheel_speeds;  ///< rad/s
};

/// Values for a servo, a radio or the like.
struct Actuation {
    std::size_t actuator = 0;  ///< as RobotModel::actuators
    std::vector<double> values;
};

/// Points that a controller wants drawn, in the robot's frame at the time of the report.
struct Drawing {
    std::string name;
    bool joined = false;  ///< a path rather than loose points
    std::vector<std::array<double, 3>> points;
};

/// What a controller says about itself. It has no effect on the simulation.
struct Report {
    std::string state;
    std::vector<NamedValue> values;
    std::vector<Drawing> drawings;
};

}  // namespace simrob::host

// The robot that a net was trained on. On another, its inputs and outputs would mean something else.
#pragma once

#include <simrob/controller.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace simrob::jordan {

/// A sensor that measures a single range.
struct Ranger {
    std::string name;
    std::string kind;
    std::array<double, 3> at{};
    double yaw = 0;
    double pitch = 0;
    double cone = 0;
    double max_range = 0;
};

struct Layout {
    std::vector<Ranger> rangers;
    double wheelbase = 0;
    double max_steer = 0;
    double length = 0;
    double width = 0;
    double period = 0;  ///< s, between ticks
};

/// Throws std::invalid_argument unless the robot steers like a car, and has a sonar or an infrared sensor.
Layout layout_of(const SimrobRobot& robot, double period);

/// For each ranger of `trained`, its place among the robot's sensors. They are known by pose, and not by name or
/// order. Throws std::invalid_argument with the first difference.
std::vector<std::size_t> find_rangers(const Layout& trained, const SimrobRobot& robot, double period);

}  // namespace simrob::jordan

// The controller's parameters, checked, with defaults that go by the robot's length.
#pragma once

#include <simrob/controller.hpp>
#include <stdexcept>

#include "pose.hpp"
#include "size.hpp"

namespace park {

struct Settings {
    explicit Settings(const simrob::Robot& robot)
        : bay_angle(robot.number("bay_angle")), pull_out(robot.flag("pull_out")) {
        if (!robot.steers())
            throw std::invalid_argument("park_fsa needs a robot that steers like a car, such as minibaja");
        if (bay_angle != 0 && (bay_angle < 44.9 * degree || bay_angle > 135.1 * degree))
            throw std::invalid_argument("bay_angle must be 0, or from 45deg to 135deg. Write the unit, as in 90deg");
        const auto positive = [&](const char* name, double fallback) {
            if (const double value = robot.number_or(name, fallback); value > 0) return value;
            throw std::invalid_argument(std::string(name) + " must be more than 0");
        };
        const Size size(robot.description());
        const double length = size.length;
        kerb_distance = positive("kerb_distance", 0.11 * length);
        kerb_height = robot.number_or("kerb_height", 0.065 * length);
        shortest_gap = positive("shortest_gap", bay_angle == 0 ? 1.6 : size.width / length + 0.35);
        search_speed = positive("search_speed", 0.65 * length);
        parking_speed = positive("parking_speed", 0.35 * length);
        search_distance = positive("search_distance", 45 * length);
    }

    double bay_angle;  ///< from the lane's direction, to the right, to the way into a bay; 0 beside a kerb
    bool pull_out;
    double kerb_distance = 0;
    double kerb_height = 0;
    double shortest_gap = 0;  ///< in robot lengths
    double search_speed = 0;
    double parking_speed = 0;
    double search_distance = 0;
};

}  // namespace park

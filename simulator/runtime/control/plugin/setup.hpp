// What a controller and the host tell each other before the first step. Nothing else about a run reaches a controller.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/model/actuators.hpp"

namespace simrob::host {

struct ParamSpec {
    std::string name;
    std::string type;
    std::optional<std::string> default_value;
    std::string help;
};

/// What a controller says about itself.
struct Declaration {
    std::string summary;
    std::vector<ParamSpec> params;
    bool needs_own_process = false;  ///< for each robot
};

struct ParamValue {
    std::string name;
    std::vector<double> numbers;
    std::string text;
};

/// As SimrobSensor.
struct SensorBrief {
    std::string name;
    std::string kind;
    std::string link;
    std::size_t value_count = 0;
    std::array<double, 6> pose{};  ///< x, y, z, yaw, pitch, roll
    double rate = 0;
    double min_range = 0;
    double max_range = 0;
    double field_of_view = 0;
    double first_beam = 0;
    double beam_step = 0;
    double sigma = 0;
    std::vector<NamedValue> properties;
    ImageFormat image;
};

/// As SimrobRobot.
struct RobotBrief {
    DriveSpec drive;
    std::array<double, 4> footprint{};  ///< least x, most x, least y, most y
    double swing_radius = 0;
    double height = 0;
    std::vector<SensorBrief> sensors;
    std::vector<ActuatorSpec> actuators;
};

struct ControllerSetup {
    RobotBrief robot;
    std::vector<ParamValue> params;
    std::uint64_t seed = 0;
    double period = 0;
};

}  // namespace simrob::host

// A scenario with every random value drawn. Drives, sensors and tasks stay as value trees: each kind reads its own.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "model/value.hpp"
#include "model/world.hpp"

namespace simrob {

struct BodyPart {
    PlacedShape solid;  ///< in the robot's frame
    double mass = 0;
};

/// What a robot file holds.
struct RobotDescription {
    std::vector<BodyPart> body;
    std::vector<Figure> body_looks;
    Value drive;
    std::shared_ptr<const Mesh> wheel_mesh;  ///< optional; its axle is y
    std::vector<Value> sensors;
};

struct ControllerChoice {
    std::filesystem::path file;
    Location named_at;
    Value params;  ///< a mapping
    /// Parameters that were written for another controller: this one gets those that it declares.
    Value inherited_params;
};

/// A robot's part in a scenario.
struct RobotEntry {
    std::string name;
    Location location;
    RobotDescription description;
    Pose start;
    bool height_given = false;  ///< if not, it starts on whatever surface is there
    ControllerChoice controller;
    Value task;  ///< null without one
};

struct Scenario {
    std::uint64_t seed = 0;
    World world;
    std::vector<RobotEntry> robots;
    Value engine;  ///< its name
    double step = 0;
    double control_rate = 0;
    double duration = 0;
    double noise = 0;  ///< factor on every standard deviation
};

}  // namespace simrob

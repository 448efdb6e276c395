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

/// A named place on a robot's body, for sensors to be mounted at.
struct Frame {
    std::string name;
    Pose pose;
};

/// Something drawn on one of a robot's links.
struct Look {
    Figure figure;
    Value link;  ///< its name
};

/// What a robot file holds.
struct RobotDescription {
    std::vector<BodyPart> body;
    std::vector<Figure> body_looks;
    std::vector<Look> looks;  ///< they replace what their links would look like

    // Of the whole robot. What is not given follows from the body's parts.
    std::optional<double> mass;
    std::optional<Vec3> centre_of_mass;
    std::optional<Mat3> inertia;  ///< about the centre of mass

    Value drive;
    std::shared_ptr<const Mesh> wheel_mesh;  ///< optional; its axle is y
    std::vector<Frame> frames;
    std::vector<Value> servos;
    std::vector<Value> sensors;
};

struct ControllerChoice {
    std::filesystem::path file;
    Location named_at;
    Value params;  ///< a mapping
    /// Parameters that were written for another controller: this one gets those that it declares.
    Value inherited_params;
    std::uint64_t seed = 0;  ///< for its own random numbers
};

/// A robot's part in a scenario.
struct RobotEntry {
    std::string name;
    Location location;
    RobotDescription description;
    Pose start;
    bool height_given = false;  ///< if not, it starts on whatever surface is there
    bool finds_spot = false;    ///< it starts wherever there is room
    std::optional<int> landmark;
    ControllerChoice controller;
    Value task;  ///< null without one
};

struct Scenario {
    std::uint64_t seed = 0;
    World world;
    std::vector<RobotEntry> robots;
    Value engine;  ///< its name
    double step = 0;
    std::size_t threads = 0;  ///< 0 for as many as pay
    double control_rate = 0;
    double duration = 0;
    double noise = 0;  ///< factor on every standard deviation
};

}  // namespace simrob

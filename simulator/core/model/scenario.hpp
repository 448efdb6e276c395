// A scenario with every random value drawn. Drives, sensors and tasks stay as value trees: each kind reads its own.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/model/kinds.hpp"
#include "core/model/value.hpp"
#include "core/model/world.hpp"

namespace simrob::host {

struct Script;

struct BodyPart {
    PlacedShape solid;
    double mass = 0;
    Geom collision;  ///< if it has a mesh, that fills the solid's box and stands in for it
};

/// A named place on a robot, for sensors to be mounted at.
struct Frame {
    std::string name;
    Pose pose;
    Value link;  ///< its name
};

/// Something drawn on one of a robot's links.
struct Look {
    Geom geom;
    Value link;  ///< its name
};

/// One rigid piece of a robot, in its own frame.
struct BodyDescription {
    std::vector<BodyPart> body;
    std::vector<Geom> body_looks;

    // What is not given follows from the parts.
    std::optional<double> mass;
    std::optional<Vec3> centre_of_mass;
    std::optional<Mat3> inertia;  ///< about the centre of mass
};

/// A piece that hangs on a joint.
struct LimbDescription : BodyDescription {
    std::string name;
    Location location;
    std::optional<std::size_t> parent;  ///< an earlier limb; without one, the robot's body
    Pose mount;                         ///< in its parent's frame, with its joint at 0
    Value joint;
    std::optional<bool> is_foot;
    std::optional<double> friction;
};

/// What a robot file holds. Its mass includes the wheels, but not the limbs.
struct RobotDescription : BodyDescription {
    std::vector<Look> looks;  ///< they replace what their links would look like
    std::vector<LimbDescription> limbs;
    bool is_fixed = false;  ///< its body is bolted to the world

    Kinds kinds;  ///< from the libraries that it or its scenario names
    Value drive;
    std::shared_ptr<const Mesh> wheel_mesh;  ///< optional; its axle is y
    std::vector<Frame> frames;
    std::vector<Value> servos;
    /// Never null. Robots that are alike share the list, which is most of their description.
    std::shared_ptr<const std::vector<Value>> sensors = std::make_shared<std::vector<Value>>();
};

struct ControllerChoice {
    std::filesystem::path file;
    Location named_at;
    Value params;  ///< a mapping
    /// Parameters that the task hands over, or that were written for another controller:
    /// this one gets those that it declares.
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

/// Decoded, by Material::texture_key.
using Textures = std::map<Material::TextureKey, std::shared_ptr<const Image>>;

struct Scenario {
    std::uint64_t seed = 0;
    World world;
    std::vector<RobotEntry> robots;
    Value engine;  ///< its name
    double step = 0;
    std::size_t threads = 0;      ///< 0 for as many as pay
    std::string instruction_set;  ///< the widest that Embree may use, such as "sse2"; empty for the processor's
    double control_rate = 0;
    double duration = 0;
    double noise = 0;                      ///< factor on every standard deviation
    std::shared_ptr<const Script> script;  ///< null if the world has no population
    Textures textures = {};                ///< of all that is drawn; loaded only if a camera can see it
};

}  // namespace simrob::host

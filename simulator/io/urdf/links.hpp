// A robot's links, from URDF or SDF. Each is placed in the root's frame with every joint at zero.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/model/world.hpp"
#include "io/urdf/model_file.hpp"

namespace simrob::host {

/// A collision or a visual, in its link's frame.
struct UrdfSolid {
    Geom geom;
    std::filesystem::path mesh_file;
    std::string mesh_part;    ///< the only one to take, if not empty
    bool is_centred = false;  ///< that part is moved to the origin

    /// The shape, or the box around the mesh, for a link at this pose.
    PlacedShape envelope(const Pose& link) const {
        const PlacedShape own = geom.envelope();
        return {own.shape, link * geom.pose * own.pose};
    }
};

/// The joint between a link and its parent. Zeros stand for limits that are not stated.
struct UrdfJoint {
    enum class Kind { fixed, turns, slides, ball, floats, other };

    std::string name;
    Kind kind = Kind::fixed;
    Vec3 axis = Vec3::Zero();  ///< in the link's frame
    double least = 0;
    double most = 0;
    double max_rate = 0;
    double max_effort = 0;
    double damping = 0;
    double friction = 0;
    bool is_continuous = false;
    bool is_commanded = false;  ///< by a transmission, a plugin or ros2_control

    std::string mimicked;  ///< the joint that it follows, if any
    double multiplier = 1;
    double offset = 0;

    double swing() const { return (most - least) / 2; }  ///< how far it goes each way
    bool moves() const { return kind == Kind::turns || kind == Kind::slides || kind == Kind::ball; }
};

struct UrdfLink {
    std::string name;
    Location location;
    std::optional<std::size_t> parent;  ///< comes earlier in the list
    UrdfJoint joint;
    Pose pose;

    double mass = 0;
    Pose inertial_frame;  ///< in the link's
    Mat3 inertia = Mat3::Zero();
    std::vector<UrdfSolid> collisions;
    std::vector<UrdfSolid> visuals;
};

/// A <sensor> of Gazebo's.
struct UrdfSensor {
    XmlNode element;
    std::string link;
    Pose pose;  ///< in that link's frame
};

/// All that a file says of a robot.
struct UrdfRobot {
    std::shared_ptr<const void> files;  ///< that hold the elements
    Location location;
    std::vector<UrdfLink> links;
    std::vector<UrdfSensor> sensors;
    std::vector<XmlNode> plugins;  ///< and <transmission> and <ros2_control>
};

inline constexpr std::size_t most_urdf_links = 2000;

UrdfRobot read_urdf_robot(const std::shared_ptr<XmlFile>& xml, ModelImport& import);

/// Around its collisions, or else its visuals, in the robot's frame.
Bounds bounds_of(const UrdfLink& link);
Bounds bounds_of(std::span<const UrdfLink> links);

/// For each link, whether it is `top` or hangs from it.
std::vector<bool> hanging_from(const std::vector<UrdfLink>& links, std::size_t top);

bool is_named(const UrdfLink& link, std::string_view word);

/// False for a shape without volume, which files use as a placeholder.
bool has_volume(const Geom& geom, const Location& location);

/// In a URDF, a mesh is taken as it lies in its file, unless that is glTF.
std::optional<UpAxis> urdf_up_axis(const std::filesystem::path& mesh_file);

}  // namespace simrob::host

// An SDF file with all that it includes: its models, each flattened to links and joints whose poses are resolved.
#pragma once

#include <set>

#include "io/urdf/model_file.hpp"

namespace simrob::host::sdf {

/// A <collision>, <visual> or <sensor>.
struct Part {
    XmlNode element;
    Pose pose;  ///< in its link's frame
};

struct Link {
    XmlNode element;
    std::string name;  ///< as NESTED::LINK, in a nested model
    Pose pose;         ///< in the top model's frame
    bool is_static = false;
    std::vector<Part> parts;

    /// 1 kg unless it says otherwise, as in Gazebo.
    double mass() const { return element["inertial/mass"].number(1); }
};

struct Joint {
    XmlNode element;
    std::string name;
    std::optional<std::size_t> parent;  ///< nothing for the world
    std::size_t child = 0;
    Pose pose;                 ///< in the top model's frame
    std::array<Vec3, 2> axes;  ///< in its own

    bool moves() const { return element.attribute("type") != "fixed"; }
};

struct Model {
    XmlNode element;
    std::string name;
    Pose pose;
    Vec3 scale = Vec3::Ones();  ///< of its shapes, if Gazebo saved it resized
    std::vector<Link> links;
    std::vector<Joint> joints;
    std::vector<XmlNode> plugins;

    /// It has a drive plugin, or ROS commands its joints.
    bool is_robot() const;
};

struct Document {
    /// Models whose names are among `without` are left out. So are missing ones if it `skips_missing`; otherwise they
    /// are an InputError.
    Document(const std::shared_ptr<XmlFile>& top, ModelImport& import, std::set<std::string> without = {},
             bool skips_missing = false);

    std::vector<std::shared_ptr<XmlFile>> files;
    std::vector<Model> models;
    bool is_world = false;
    bool has_ground_plane = false;  ///< Gazebo's own, by its name
};

}  // namespace simrob::host::sdf

// What Gazebo's plugins, transmissions and ros2_control say of a robot's drive.
#pragma once

#include "io/urdf/links.hpp"

namespace simrob::host {

/// Zeros stand for what is not stated.
struct StatedDrive {
    Location location;
    std::vector<std::size_t> wheels;  ///< the links whose joints a drive plugin turns
    bool steers = false;
    bool moves_sideways = false;
    double track = 0;
    double wheel_radius = 0;
    double max_speed = 0;
    double max_accel = 0;
};

bool is_drive_plugin(const XmlNode& plugin);

/// Also marks the joints that are commanded, or that follow others by a plugin, and tells of unknown plugins.
StatedDrive read_plugins(UrdfRobot& robot, AssetCache& assets);

/// Its file name and its name, in lower case and without `-` or `_`, since each version of Gazebo spells them anew.
std::string plugin_key(const XmlNode& plugin);
bool has_any(std::string_view key, std::initializer_list<std::string_view> words);
/// The first child with one of these tags.
XmlNode first_of(const XmlNode& parent, std::initializer_list<std::string_view> paths);

}  // namespace simrob::host

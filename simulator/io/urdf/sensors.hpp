// The sensors that a file describes for Gazebo.
#pragma once

#include "io/urdf/links.hpp"
#include "io/yaml/mapping_writer.hpp"

namespace simrob::host {

/// One that is a sensor by itself, outside any <sensor>.
bool is_sensor_plugin(const XmlNode& plugin);

/// Writes lasers, rangers, IMUs and GPS receivers to `sensors`, each named after its link, and tells of all others.
void write_urdf_sensors(const UrdfRobot& source, MappingWriter& robot, AssetCache& assets);

}  // namespace simrob::host

// The sensors that a file describes for Gazebo.
#pragma once

#include "io/urdf/links.hpp"
#include "io/yaml/mapping_writer.hpp"

namespace simrob::host {

/// One that is a sensor by itself, outside any <sensor>.
bool is_sensor_plugin(const XmlNode& plugin);

/// Writes lasers, rangers, IMUs and GPS receivers to `sensors`, each named after its link, and tells of all others.
/// With a `widest_camera` above 0 it also writes cameras, shrunk to that many pixels across.
void write_urdf_sensors(const UrdfRobot& source, int widest_camera, MappingWriter& robot, AssetCache& assets);

}  // namespace simrob::host

// The sensors that a URDF describes for Gazebo.
#pragma once

#include "formats/mapping_writer.hpp"
#include "formats/urdf/links.hpp"

namespace simrob {

/// Writes lasers, rangers, IMUs and GPS receivers to `sensors`, each named after its link. Others get a warning.
void write_urdf_sensors(const UrdfXml& xml, const std::vector<UrdfLink>& links, MappingWriter& robot, Library& library);

}  // namespace simrob

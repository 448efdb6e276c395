// The sensors that a URDF describes for Gazebo.
#pragma once

#include "formats/urdf/links.hpp"
#include "formats/urdf/mapping_writer.hpp"

namespace simrob {

/// Writes lasers, rangers, IMUs and GPS receivers to `sensors`, each named after its link. Other kinds are left out.
void write_urdf_sensors(const UrdfXml& xml, const std::vector<UrdfLink>& links, MappingWriter& robot);

}  // namespace simrob

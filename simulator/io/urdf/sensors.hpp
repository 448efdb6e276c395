// The sensors that a URDF describes for Gazebo.
#pragma once

#include "io/urdf/links.hpp"
#include "io/yaml/mapping_writer.hpp"

namespace simrob::host {

/// Writes lasers, rangers, IMUs and GPS receivers to `sensors`, each named after its link. Others get a warning.
void write_urdf_sensors(const UrdfXml& xml, const std::vector<UrdfLink>& links, MappingWriter& robot,
                        AssetCache& assets);

}  // namespace simrob::host

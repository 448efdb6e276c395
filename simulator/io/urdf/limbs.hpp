// A URDF robot without wheels, as a body with `links` on joints.
#pragma once

#include "io/urdf/links.hpp"
#include "io/yaml/mapping_writer.hpp"

namespace simrob::host {

/// Whether it has joints that move, and no sign of wheels that were not understood.
bool has_only_limbs(const std::vector<UrdfLink>& links);

/// Its root is named `world`, and nothing floats free of it.
bool is_fixed_to_world(const std::vector<UrdfLink>& links);

/// Writes the body, `links`, `looks` and `frames`. The links are in the robot's frame.
void write_urdf_limbs(const std::vector<UrdfLink>& links, MappingWriter& robot);

}  // namespace simrob::host

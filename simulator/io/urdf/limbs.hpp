// The joints of a URDF robot that are not its drive's, as `links`.
#pragma once

#include "io/urdf/links.hpp"
#include "io/urdf/wheels.hpp"
#include "io/yaml/mapping_writer.hpp"

namespace simrob::host {

/// Its root is named `world`, and nothing floats free of it.
bool is_fixed_to_world(const std::vector<UrdfLink>& links);

/// Makes fixed the joints that the drive stands in for: those of its wheels, their steering and springs, and casters.
/// The ground is at z = 0.
void fix_running_gear(std::vector<UrdfLink>& links, const std::vector<UrdfAxle>& axles, AssetCache& assets);

/// Writes `links` with their `looks`, and all `frames`. The links are in the robot's frame. Returns them, with nothing
/// left of those that are not part of the body. A robot that `has_wheels` holds up joints that have no effort.
std::vector<UrdfLink> write_urdf_limbs(std::vector<UrdfLink> links, bool has_wheels, MappingWriter& robot,
                                       AssetCache& assets);

}  // namespace simrob::host

// A scenario for a mesh, a map, a URDF or an SDF file that came without one.
#pragma once

#include <optional>

#include "io/scenario/asset_cache.hpp"

namespace simrob::host {

enum class WorldFile { mesh, map };

/// By its extension, so nothing for the YAML file of a ROS map.
std::optional<WorldFile> world_file_kind(const Value& name);

/// The file is the object `world`, and the robot `robot` wanders from a free spot in it.
Value bare_world_scenario(const Value& name, WorldFile kind, AssetCache& assets);

/// The same for an SDF world. If that has a robot of its own, it is that one.
Value bare_sdf_scenario(const Value& name, bool skips_missing, AssetCache& assets);

/// The robot drives slowly ahead on an empty floor, or stands there if it has no wheels.
Value bare_robot_scenario(const Value& name, AssetCache& assets);

}  // namespace simrob::host

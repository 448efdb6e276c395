// Writes a world's floor plan as ROS's map_server reads it.
#pragma once

#include "core/geometry/floor_plan.hpp"
#include "io/results/messages.hpp"
#include "io/scenario/scenario_file.hpp"

namespace simrob::host {

struct MapRequest {
    Value world;  ///< a scenario, a mesh or a map
    Overrides overrides;
    std::uint64_t seed = 1;
    PlanSettings settings;
    std::filesystem::path out;  ///< the YAML file
};

struct RosMap {
    OccupancyMap map;
    std::filesystem::path image;
};

RosMap write_ros_map(const MapRequest& request, AssetCache& assets, const Messages& messages);

}  // namespace simrob::host

// Occupancy maps: a YAML file and an image as ROS's map_server reads them, or a bare bitmap.
#pragma once

#include <string>
#include <vector>

#include "model/file_source.hpp"
#include "model/occupancy_map.hpp"
#include "model/value.hpp"

namespace simrob {

/// In a bare bitmap, what is darker than mid grey is occupied and the rest free. Its `cell_size` is left at zero.
OccupancyMap load_map(FileSource& files, const Value& name, std::vector<std::string>& warnings);

}  // namespace simrob

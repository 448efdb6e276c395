// Occupancy maps: a YAML file and an image as ROS's map_server reads them, or a bare bitmap.
#pragma once

#include <string>
#include <vector>

#include "model/file_source.hpp"
#include "model/occupancy_map.hpp"
#include "model/value.hpp"

namespace simrob {

/// Whether a parsed YAML file describes a ROS map.
bool is_map_document(const Value& document);

/// In a bare bitmap, what is darker than mid grey is occupied and the rest free. Its `cell_size` is left at zero.
OccupancyMap load_map(FileSource& files, const Value& name, std::vector<std::string>& warnings);

}  // namespace simrob

// Occupancy maps: a YAML file and an image as ROS's map_server reads them, or a bare bitmap.
#pragma once

#include <string>
#include <vector>

#include "core/model/occupancy_map.hpp"
#include "core/model/value.hpp"
#include "io/files/file_source.hpp"

namespace simrob::host {

/// In a bare bitmap, what is darker than mid grey is occupied and the rest free. Its `cell_size` is left at zero.
/// `graded` gets the number of free cells that Nav2 gives a cost between free and occupied.
OccupancyMap load_map(FileSource& files, const Value& name, std::vector<std::string>& warnings,
                      std::size_t* graded = nullptr);

}  // namespace simrob::host

// An item of `world.walls`: straight walls from each point to the next.
#pragma once

#include "core/model/fields.hpp"
#include "core/model/world.hpp"

namespace simrob::host {

inline constexpr double default_wall_height = 0.5;     // m
inline constexpr double default_wall_thickness = 0.1;  // m

/// For an item without a `name`. `index` counts from 0.
std::string default_wall_name(std::size_t index);

/// One box for each straight part, named NAME.1, NAME.2 and so on.
std::vector<Object> read_wall(const Value& item, std::size_t index);

}  // namespace simrob::host

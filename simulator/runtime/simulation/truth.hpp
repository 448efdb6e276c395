// An episode's robots, objects and people by their names: where they are, and moving them.
#pragma once

#include <simrob/simulation.hpp>

namespace simrob::host {

std::optional<std::size_t> find_robot(const Episode& episode, const std::string& name);
/// The first, for "". Throws InputError if there is none.
std::size_t robot_named(const Episode& episode, const std::string& name);

Truth truth_of(const Episode& episode);

/// A robot, or else an object. Throws InputError, and changes nothing, if it cannot be done.
void place_by_name(Episode& episode, const std::string& name, const Placement& where);

}  // namespace simrob::host

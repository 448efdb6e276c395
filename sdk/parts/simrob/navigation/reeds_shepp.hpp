// Ways from one pose exactly to another, where nothing is in the way.
#pragma once

#include <optional>
#include <simrob/navigation/arc.hpp>

namespace simrob::navigation {

/// For a car that can reverse, and turns no tighter than `radius`. The shortest way is one of a few patterns of at most
/// five arcs (Reeds and Shepp, 1990). These are all that fit, shortest first. There is always one.
std::vector<Arcs> reeds_shepp_paths(const Pose& from, const Pose& to, double radius);

/// Two arcs in one direction, which curve only about as much as they must. None if that is tighter than `radius`.
std::optional<Arcs> biarc(const Pose& from, const Pose& to, double radius);

/// For a robot that turns on the spot: turn, drive straight and turn. Forwards and in reverse, and with the last turn
/// either way round.
std::vector<Arcs> turn_drive_turn_paths(const Pose& from, const Pose& to);

}  // namespace simrob::navigation

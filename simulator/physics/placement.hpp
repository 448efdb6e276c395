// Where robots start.
#pragma once

#include "physics/arena.hpp"
#include "physics/collider.hpp"

namespace simrob {

enum class Footing {
    level,   ///< exactly at rest
    uneven,  ///< on the ground, but its springs have yet to settle
    none,    ///< in the air
};

/// Lowers or raises a robot onto the scenery, or onto a movable object that is under all its wheels.
/// With dynamics it is tilted to fit, and one whose height was given is left
/// to fall, unless the ground is within a wheel's radius.
Footing stand_on_floor(Vehicle& vehicle, bool height_given, bool has_dynamics, const Arena& arena);

/// What a robot is inside, beyond the little that resting on it explains. `mover` indexes Arena::movers.
std::optional<EntityId> find_intruder(Arena& arena, Collider& collider, std::size_t mover);

/// Stands a robot on whatever is under `pose`, at rest. If there is no room, it stays and an InputError says why.
void carry_to(Arena& arena, std::size_t robot, const Pose& pose);

struct NoRoomError : InputError {
    NoRoomError(const Location& location, const std::string& what_is_wrong, const std::string& remedy)
        : InputError(location, what_is_wrong + "; " + remedy), cause(what_is_wrong) {}

    std::string cause;
};

/// Throws NoRoomError if any robot starts inside something.
void check_room(Arena& arena);

}  // namespace simrob

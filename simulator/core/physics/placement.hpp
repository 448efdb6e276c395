// Where robots start.
#pragma once

#include "core/physics/collider.hpp"
#include "core/physics/world_state.hpp"

namespace simrob::host {

enum class Footing {
    level,   ///< exactly at rest
    uneven,  ///< on the ground, but its springs have yet to settle
    none,    ///< in the air
};

/// Lowers or raises a robot onto the static geometry, or onto a movable object that is under all its wheels.
/// With dynamics it is tilted to fit, and one whose height was given is left
/// to fall, unless the ground is within a wheel's radius.
Footing stand_on_floor(Vehicle& vehicle, bool height_given, bool has_dynamics, const WorldState& world_state);

/// What a robot is inside, beyond the little that resting on it explains. `body` indexes WorldState::body.
std::optional<EntityId> find_intruder(WorldState& world_state, Collider& collider, std::size_t body);

/// Stands a robot on whatever is under `pose`, at rest. If there is no room, it stays and an InputError says why.
void carry_to(WorldState& world_state, std::size_t robot, const Pose& pose);

struct NoRoomError : InputError {
    NoRoomError(const Location& location, const std::string& what_is_wrong, const std::string& remedy)
        : InputError(location, what_is_wrong + "; " + remedy), cause(what_is_wrong) {}

    std::string cause;
};

/// Throws NoRoomError if any robot starts inside something.
void check_room(WorldState& world_state);

}  // namespace simrob::host

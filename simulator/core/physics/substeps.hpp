// How finely a group's step has to be divided. Contacts are found for straight motion, which holds only while no body
// turns far, or goes far beside the size of the smallest.
#pragma once

#include "core/physics/neighbours.hpp"

namespace simrob::host {

struct Substep {
    double duration = 0;
    double top_speed = 0;  ///< of any point of the group, against the static geometry if that is near
};

/// The next part of the time that is `left` of a step.
Substep next_substep(const WorldState& world_state, Neighbours::Bodies group, double left);

}  // namespace simrob::host

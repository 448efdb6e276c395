// The people whom a group of bodies could touch in one step, as bodies with mass.
#pragma once

#include <map>
#include <vector>

#include "core/physics/neighbours.hpp"

namespace simrob::host {

/// The friction of a person's shoes. A smaller push than this share of their weight does not move them.
inline constexpr double shoe_friction = 0.5;

struct PersonBody {
    EntityId id = 0;
    PlacedShape solid;
    Vec3 start = Vec3::Zero();  ///< where its centre was when the step began
    MassProperties mass;
    Motion motion;           ///< from being pushed; their own walking is not part of it
    bool is_pinned = false;  ///< against a wall, so that no push moves them
};

/// Replaces `people` with those within reach of a group, by their ids, and moving as they were last pushed. `crowd` may
/// be null. Several threads may call it at once.
void gather_people(const WorldState& world_state, const Pedestrians* crowd, Neighbours::Bodies group,
                   std::vector<PersonBody>& people);

/// After a step, with the people of all groups in the groups' order. Moves them to where they were pushed.
void displace_people(WorldState& world_state, Pedestrians& crowd, const std::vector<PersonBody>& people);

}  // namespace simrob::host

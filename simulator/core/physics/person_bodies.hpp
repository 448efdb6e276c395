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

/// Replaces `people` with those within reach of a group, by their ids, and at rest.
void gather_people(const WorldState& world_state, Neighbours::Bodies group, std::vector<PersonBody>& people);

/// What is kept of pushed people from one step to the next.
class PushedPeople {
public:
    /// Gives each the motion that they had at the end of the last step. Several threads may do so at once.
    void recall(std::vector<PersonBody>& people) const;

    /// After a step, with the people of all groups in the groups' order. Moves them to where they were pushed.
    void displace(WorldState& world_state, const std::vector<PersonBody>& people);

private:
    std::map<EntityId, PersonBody> last_;
};

}  // namespace simrob::host

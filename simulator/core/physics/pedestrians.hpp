// People as the engines and the sensors know them: upright cylinders, which walk by themselves and can be pushed.
#pragma once

#include <vector>

#include "core/geometry/shape_queries.hpp"
#include "core/model/population.hpp"

namespace simrob::host {

/// What is kept of a person who is being pushed, from one step to the next.
struct PushedPerson {
    Vec3 velocity = Vec3::Zero();
    bool is_pinned = false;  ///< against a wall
};

class Pedestrians {
public:
    virtual ~Pedestrians() = default;

    /// Appends the shapes of those who may reach into a ball. Several threads may do so at once.
    virtual void collect(const Vec3& centre, double radius, std::vector<OwnedShape>& found) const = 0;

    /// Moves one at once, as far as walls allow. Returns the move that was made.
    virtual Vec2 displace(EntityId person, const Vec2& offset) = 0;

    virtual PopulationState state() const = 0;
};

}  // namespace simrob::host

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

/// What a lift tells a robot. Floors count from 0, the lowest.
struct LiftStatus {
    std::size_t lift = 0;
    std::size_t cabin_floor = 0;  ///< the nearest
    std::size_t own_floor = 0;    ///< the nearest to the robot
    int direction = 0;            ///< 1 while it goes up, and -1 down
    bool is_open = false;         ///< fully
    std::size_t passengers = 0;   ///< people in it, or on their way in or out
};

class Pedestrians {
public:
    virtual ~Pedestrians() = default;

    /// Appends the shapes of those who may reach into a ball. Several threads may do so at once.
    virtual void collect(const Vec3& centre, double radius, std::vector<OwnedShape>& found) const = 0;

    /// Moves one at once, as far as walls allow. Returns the move that was made.
    virtual Vec2 displace(EntityId person, const Vec2& offset) = 0;

    /// All but what people remember and feel.
    virtual PopulationState state() const = 0;

    /// Of the nearest lift, seen from above, if one is within `range`.
    virtual std::optional<LiftStatus> lift_near(const Vec3& point, double range) const = 0;
    /// A floor that it lacks is ignored.
    virtual void call_lift(std::size_t lift, std::size_t floor) = 0;
};

}  // namespace simrob::host

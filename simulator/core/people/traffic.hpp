// Robots and loose objects as people see them, and how people keep out of their way.
#pragma once

#include "core/people/steering.hpp"
#include "core/physics/world_state.hpp"

namespace simrob::host {

/// The rectangle around one, from above. A mesh has several, so that people can pass under it and into its bays.
struct Traffic {
    std::size_t body = 0;  ///< in WorldState::body
    Bounds piece;          ///< in the body's frame
    Vec2 centre = Vec2::Zero();
    Vec2 axis = Vec2::UnitX();
    Vec2 half_size = Vec2::Zero();
    Vec2 velocity = Vec2::Zero();
    double bottom = 0;
    double top = 0;
    bool is_robot = false;
    bool is_guided = false;  ///< by a path or a smart object
    bool is_door = false;    ///< nobody walks round what a smart object moves

    /// Takes the body's place, and its velocity from the last.
    void follow(const Pose& pose);
    /// Whether it is at the height of someone's body. They step over a low object.
    bool is_level_with(const Vec3& feet, double height) const;
    bool stands_still() const { return velocity.norm() < 0.1; }
    /// How near a person has to be to heed it.
    double reach() const;

    struct Gap {
        double distance = 0;  ///< negative inside
        Vec2 outwards;
    };
    /// To a point, `time` from now.
    Gap gap_to(const Vec2& point, double time = 0) const;
};

/// All that moves in a world, at rest where it now is.
std::vector<Traffic> list_traffic(const WorldState& world_state);

/// The velocity nearest to `wanted` that stays clear of them all for the next seconds, or else as clear as can be.
/// They wait for what moves, and try to get round what does not, unless they are resigned to it.
/// They will stop after `way_left`, so what lies beyond is no danger.
Vec2 evade(const Pedestrian& self, const Vec2& wanted, double way_left, std::span<const Traffic> traffic,
           std::span<const Wall> walls, bool is_resigned);

/// A move without any part of it that would take them up against one.
Vec2 hold_back(const Pedestrian& self, Vec2 move, std::span<const Traffic> traffic);

}  // namespace simrob::host

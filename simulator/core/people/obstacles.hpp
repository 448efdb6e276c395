// Robots, cars and loose objects as people see them, and how people keep out of their way.
#pragma once

#include "core/people/steering.hpp"
#include "core/physics/world_state.hpp"

namespace simrob::host {

/// The rectangle around one, from above. A mesh has several, so that people can pass under it and into its bays.
struct Obstacle {
    std::size_t body = 0;  ///< in WorldState::body
    Bounds piece;          ///< in the body's frame
    Vec2 centre = Vec2::Zero();
    Vec2 axis = Vec2::UnitX();
    Vec2 half_size = Vec2::Zero();
    Vec2 velocity = Vec2::Zero();
    double bottom = 0;
    double top = 0;
    bool is_robot = false;
    bool is_guided = false;   ///< by a path, a smart object, a lift or traffic
    bool is_traffic = false;  ///< a car or a bus
    bool is_door = false;     ///< nobody walks round what a smart object or a lift moves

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
    /// Whether a straight line passes through it.
    bool hides(const Vec3& from, const Vec3& to) const;
};

/// All that moves in a world, at rest where it now is.
std::vector<Obstacle> list_obstacles(const WorldState& world_state);

struct Evasion {
    double way_left = infinity;  ///< they will stop then, so what lies beyond is no danger
    double wariness = 1;         ///< a factor on the distance that they keep from robots
    bool is_resigned = false;    ///< to waiting for what does not move
};

/// The velocity nearest to `wanted` that stays clear of them all for the next seconds, or else as clear as can be.
/// They wait for what moves, and try to get round what does not.
Vec2 evade(const Pedestrian& self, const Vec2& wanted, const Evasion& evasion, std::span<const Obstacle> obstacles,
           std::span<const Wall> walls);

/// A move without any part of it that would take them up against one.
Vec2 hold_back(const Pedestrian& self, Vec2 move, std::span<const Obstacle> obstacles);

}  // namespace simrob::host

// One person's body: where it is, and where it has been sent.
#pragma once

#include "core/people/path_corridor.hpp"
#include "core/people/steering.hpp"

namespace simrob::host {

enum class Mobility : std::uint8_t {
    on_foot,
    awaiting,  ///< a lift or a bus
    in_lift,   ///< or stepping in or out
    in_bus,    ///< the same
    fallen,
    gone,
};

struct SeatId {
    PlaceId place = no_place;
    std::uint32_t index = 0;  ///< as PlaceScript::seats

    auto operator<=>(const SeatId&) const = default;
};

struct Journey {
    Spot destination;
    double within = 0;  ///< of that, they have arrived
    std::optional<Leg> bus;
    std::optional<std::size_t> after;  ///< their leader, before whom they board nothing
    Spot bus_stop;                     ///< where they wait for it
    SeatId seat;                       ///< that they take at the destination; of no place if they stand
};

struct Walker {
    Spot spot;                 ///< at the end of the period at hand
    Vec3 from = Vec3::Zero();  ///< at its start
    Vec2 facing = Vec2::UnitX();
    double distance = 0;  ///< walked, up to `spot`
    double slope = 0;     ///< of the last steps
    PlaceId place = no_place;
    PlaceId barred_by = no_place;
    Users user = 0;
    Mobility mobility = Mobility::on_foot;
    bool is_walking = false;  ///< they are on a journey, even if they wait or ride
    bool is_active = true;    ///< they are in CrowdState::active
    bool is_jostled = true;
    bool is_near_obstacle = false;
    bool wants_new_way = false;
    bool has_cabin_seat = false;  ///< they sit in the bus that carries them

    // Set by their mind.
    double free_speed = 0;
    double attention = 1;
    double wariness = 1;
    std::optional<Vec2> shuns;

    Gait gait;
    PathCorridor way;
    PathCorridor::Aim aim;
    double within = 0;          ///< of the way's goal, they are there
    double slack = 0;           ///< added to that while others are in the way
    double aim_again_at = 0;    ///< by `distance`
    double level_again_at = 0;  ///< by `distance`
    double displaced = 0;       ///< in the period at hand

    // Seldom needed, and so last.
    double yaw = 0;                 ///< of `facing`, while they stand
    double touched_at = -infinity;  ///< by a robot
    Journey journey;
    std::optional<Leg> leg;  ///< that their way leads to, or that they are on
    Vec3 carried_to = Vec3::Zero();
    Vec2 own_step = Vec2::Zero();  ///< the part of that move which they walk

    bool is_carried() const { return mobility == Mobility::in_lift || mobility == Mobility::in_bus; }
    bool is_lost() const { return mobility >= Mobility::fallen; }
    /// Whether others, robots and range sensors meet them.
    bool is_present() const { return mobility <= Mobility::in_lift; }
    bool is_under_way() const { return is_walking && mobility == Mobility::on_foot; }
};

}  // namespace simrob::host

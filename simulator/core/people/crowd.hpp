// People's bodies: it walks each to where they were sent, one decision period at a time.
#pragma once

#include "core/model/hash.hpp"
#include "core/people/path_corridor.hpp"
#include "core/people/place_access.hpp"
#include "core/people/traffic.hpp"
#include "core/physics/world_state.hpp"

namespace simrob::host {

struct Walker {
    Spot spot;                 ///< at the end of the period at hand
    Vec3 from = Vec3::Zero();  ///< at its start
    Vec2 facing = Vec2::UnitX();
    double yaw = 0;       ///< of `facing`, while they stand
    double distance = 0;  ///< walked, up to `spot`
    PlaceId place = no_place;
    PlaceId barred_by = no_place;
    Users user = 0;
    bool is_walking = false;
    bool is_jostled = true;
    bool is_near_traffic = false;

    // Set by their mind.
    double free_speed = 0;
    double attention = 1;

    Gait gait;
    PathCorridor way;
    PathCorridor::Aim aim;
    double within = 0;  ///< of the goal, they have arrived
    double slack = 0;   ///< added to that while others are in the way
    bool wants_new_way = false;
    double aim_again_at = 0;    ///< by `distance`
    double level_again_at = 0;  ///< by `distance`
    double startled_until = 0;  ///< by time
    double displaced = 0;       ///< in the period at hand
};

struct CrowdState {
    /// `spots` are where the people start.
    CrowdState(const WorldState& world_state, const Walkable& surface, std::span<const Spot> spots);

    std::vector<Walker> walkers;
    std::vector<Pedestrian> seen;  ///< as `walkers`
    CrowdGrid grid;
    double widest = 0;
    double longest_stride = 0;
    double longest_displacement = 0;
    double began = 0;  ///< the period at hand
    bool is_astir = true;
    std::vector<Traffic> traffic;
    std::vector<std::uint32_t> news;
    Hash hash;
};

class Crowd {
public:
    /// All must outlive it.
    Crowd(CrowdState& state, const WorldState& world_state, Walkable& surface, PlaceAccess& access)
        : world_state_(world_state), surface_(surface), access_(access), state_(state) {}

    std::size_t size() const { return state_.walkers.size(); }
    Walker& operator[](std::size_t person) { return state_.walkers[person]; }
    const Walker& operator[](std::size_t person) const { return state_.walkers[person]; }
    /// By where they are at the end of the period.
    const CrowdGrid& grid() const { return state_.grid; }
    /// No part of anyone is farther from their entry in the grid during the period.
    double reach() const { return state_.widest + state_.longest_stride + state_.longest_displacement; }

    /// `time` is in the period at hand.
    Vec3 position_at(std::size_t person, double time) const;
    PersonState state_at(std::size_t person, double time) const;

    /// False, and nothing changes, if there is no way.
    bool send(std::size_t person, const Spot& goal, double within);
    /// To the same goal, and if they can, not past whatever stands near them.
    void find_new_way(std::size_t person);
    void halt(std::size_t person);
    /// A robot has touched them, and they heed it for a while.
    void startle(std::size_t person);
    /// Moves them at once, as far as walls allow. Returns the move that was made.
    Vec2 displace(std::size_t person, const Vec2& offset);
    /// Whether an object that could move, but stands still, leaves no room for a person there.
    bool is_blocked(const Vec3& feet) const;
    /// After the surface has been built anew. Everyone stops.
    void find_footing();

    /// Decides the period that begins at `time`.
    void step(double time);
    /// Those who arrive in it, are barred from a place, or want a new way.
    std::span<const std::uint32_t> news() const { return state_.news; }
    /// Of every move so far.
    std::uint64_t hash() const { return state_.hash.value(); }

private:
    double height_of(std::size_t person) const {
        return world_state_.scenario().world.population.people[person].height;
    }
    void watch_traffic();
    std::span<const Traffic> traffic_near(std::size_t person);
    bool is_attentive(std::size_t person) const;
    Neighbourhood neighbourhood_at(const Vec2& position);
    void aim(Walker& walker, Pedestrian& self);
    void walk(std::uint32_t person);
    bool has_arrived(Walker& walker, const Pedestrian& self) const;
    void stand(std::uint32_t person);
    Stride lawful_stride(Walker& walker, const Vec2& offset);
    /// Returns the move that was made.
    Vec2 move(std::uint32_t person, const Vec2& offset);

    const WorldState& world_state_;
    Walkable& surface_;
    PlaceAccess& access_;
    CrowdState& state_;
    std::vector<Traffic> near_;
    std::vector<std::uint32_t> jostled_;
};

}  // namespace simrob::host

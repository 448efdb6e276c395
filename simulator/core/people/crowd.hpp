// People's bodies: it walks each to where they were sent, one decision period at a time.
#pragma once

#include <map>

#include "core/model/hash.hpp"
#include "core/model/parallel.hpp"
#include "core/people/obstacles.hpp"
#include "core/people/place_access.hpp"
#include "core/people/walker.hpp"

namespace simrob::host {

/// The walkable floor may end this far from a seat's `feet`, since people keep clear of furniture. Metres.
inline constexpr double seat_tolerance = 0.4;

struct CrowdState {
    /// `spots` are where the people start.
    CrowdState(const WorldState& world_state, const Walkable& surface, std::span<const Spot> spots);

    std::vector<Walker> walkers;
    std::vector<Pedestrian> seen;  ///< as `walkers`
    CrowdGrid grid;
    /// All who may move. The others cost nothing until something disturbs them.
    std::vector<std::uint32_t> active;
    std::size_t idle_visits = 0;  ///< to those of them who did not, since they were last weeded out
    std::vector<std::uint32_t> awaiting;
    std::vector<int> lift_users;  ///< of each lift: how many are on their way to it, wait for it or ride in it
    std::map<SeatId, std::size_t> seat_users;  ///< the last person who set out for each seat
    double widest = 0;
    double longest_stride = 0;
    double longest_displacement = 0;
    double began = 0;  ///< the period at hand
    bool is_astir = true;
    std::vector<std::uint32_t> news;
    Hash hash;
};

/// All that people move among. It must outlive them.
struct Surroundings {
    const WorldState& world_state;
    PlaceAccess& access;
    const std::vector<Obstacle>& obstacles;
    ThreadGroup& threads;
};

class Crowd {
public:
    /// All must outlive it.
    Crowd(CrowdState& state, Walkable& surface, const Surroundings& around)
        : world_state_(around.world_state),
          surface_(surface),
          access_(around.access),
          obstacles_(around.obstacles),
          threads_(around.threads),
          state_(state),
          scratch_(around.threads.size()),
          walls_(state.walkers.size()) {}

    std::size_t size() const { return state_.walkers.size(); }
    Walker& operator[](std::size_t person) { return state_.walkers[person]; }
    const Walker& operator[](std::size_t person) const { return state_.walkers[person]; }
    const Pedestrian& seen(std::size_t person) const { return state_.seen[person]; }
    const Walkable& surface() const { return surface_; }
    std::span<const Obstacle> obstacles() const { return obstacles_; }
    /// Of those who are present, by where they are at the end of the period.
    const CrowdGrid& grid() const { return state_.grid; }
    /// No part of anyone is farther from their entry in the grid during the period.
    double reach() const { return state_.widest + state_.longest_stride + state_.longest_displacement; }
    double height_of(std::size_t person) const {
        return world_state_.scenario().world.population.people[person].height;
    }

    /// `time` is in the period at hand.
    Vec3 position_at(std::size_t person, double time) const;
    PersonState state_at(std::size_t person, double time) const;

    // In crowd_seats.cpp.
    /// The person who sits on it, or is on the way to it.
    std::optional<std::size_t> user_of(const SeatId& seat) const;
    /// The seat of a place that they have reached, or null.
    const Seat* seat_under(std::size_t person) const;

    // In crowd_orders.cpp.
    /// False, and nothing changes, if there is no way. It leads over what is `blocked` only if it has to.
    bool send(std::size_t person, const Journey& journey, std::span<const dtPolyRef> blocked = {});
    /// To the same goal, and if they can, not past whatever stands near them.
    void find_new_way(std::size_t person);
    void halt(std::size_t person);
    /// One who stands turns to a point.
    void face(std::size_t person, const Vec3& point);
    /// They are `fallen` or `gone`, for good.
    void lose(std::size_t person, Mobility mobility);
    /// Those who wait for a lift or a bus, in the order of their coming.
    std::span<const std::uint32_t> awaiting() const { return state_.awaiting; }
    int users_of_lift(std::size_t lift) const { return state_.lift_users[lift]; }
    /// One of those is carried from now on.
    void take_aboard(std::size_t person);
    /// In the next period. Of that move, they walk `own_step`.
    void carry(std::size_t person, const Vec3& to, const Vec2& own_step);
    /// They go on from there by themselves.
    void set_down(std::size_t person, const Spot& spot);
    /// After the surface has been built anew. Everyone stops.
    void find_footing();

    /// A robot has touched them, and they heed it for a while.
    void startle(std::size_t person) { state_.walkers[person].touched_at = state_.began; }
    /// Moves them at once, as far as walls allow. Returns the move that was made.
    Vec2 displace(std::size_t person, const Vec2& offset);
    /// Whether an object that could move, but stands still, leaves no room for a person there.
    bool is_blocked(const Vec3& feet) const;

    /// Decides the period that begins at `time`.
    void step(double time);
    /// Those who arrive in it, are barred from a place, or want a new way.
    std::span<const std::uint32_t> news() const { return state_.news; }
    /// Of every move so far.
    std::uint64_t hash() const { return state_.hash.value(); }

private:
    /// What someone makes of where all the others were. Any thread may work it out.
    struct Intent {
        Vec2 move = Vec2::Zero();
        Vec2 velocity = Vec2::Zero();
        bool is_evading = false;
        bool stays_in_polygon = false;
    };

    struct alignas(cache_line) Scratch {
        std::vector<Obstacle> near;
        std::vector<std::uint32_t> jostled;
    };

    struct WallsNear {
        std::uint64_t square = 0;
        std::span<const Wall> walls;
    };

    void activate(std::size_t person);
    /// They take a step in the next period, if only to make way.
    void disturb(std::size_t person);
    void watch_obstacles();
    void update_grid();
    /// `index` is in `listed_`.
    void prefetch_after(std::size_t index) const;
    void enter(Walker& walker, PlaceId place);
    void set_leg(std::size_t person, const std::optional<Leg>& leg);
    void stop_awaiting(std::size_t person);
    void arrive(std::uint32_t person);

    // In crowd_moves.cpp.
    Intent intend(std::uint32_t person, Scratch& scratch);
    std::span<const Obstacle> obstacles_near(std::size_t person, Scratch& scratch);
    std::span<const Wall> walls_near(std::size_t person);
    bool is_attentive(std::size_t person) const;
    void aim(Walker& walker, Pedestrian& self) const;
    void carry_out(std::uint32_t person, const Intent& intent);
    void walk(std::uint32_t person, const Intent& intent);
    bool has_arrived(Walker& walker, const Pedestrian& self) const;
    Stride lawful_stride(Walker& walker, const Vec2& offset);
    /// Returns the move that was made.
    Vec2 move(std::uint32_t person, const Vec2& offset, bool stays_in_polygon = false);

    const WorldState& world_state_;
    Walkable& surface_;
    PlaceAccess& access_;
    const std::vector<Obstacle>& obstacles_;
    ThreadGroup& threads_;
    CrowdState& state_;
    std::vector<Scratch> scratch_;  ///< for each thread
    std::vector<WallsNear> walls_;  ///< the last that each person looked up
    std::vector<std::uint32_t> listed_;
    std::vector<Intent> intents_;  ///< as `listed_`, during a step
};

}  // namespace simrob::host

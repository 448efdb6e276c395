// How one person walks among others: which way and how fast, from what is around them at one instant.
// docs/people.md explains the model.
#pragma once

#include "core/people/crowd_grid.hpp"
#include "core/people/walkable.hpp"

namespace simrob::host {

/// People decide this often. Seconds.
inline constexpr double decision_period = 0.1;

/// What a walker carries from one decision to the next.
struct Gait {
    double speed = 0;
    double density = 0;               ///< of the crowd ahead, in people a square metre, smoothed
    double frustration = 0;           ///< seconds of getting nowhere, less those of getting on
    Vec2 anchor = Vec2::Zero();       ///< the last point that they got well away from where they were before
    double stuck_for = 0;             ///< seconds since then
    double dithered = 0;              ///< metres walked since then
    Vec2 wide_anchor = Vec2::Zero();  ///< as `anchor`, for those who pace to and fro by more than a step
    double paced = 0;                 ///< metres walked since then

    /// `self` has just moved, at its velocity. To and fro before an obstacle is no progress.
    void note_progress(const Pedestrian& self, double free_speed, bool is_evading);
    /// Then they step from corner to corner exactly, whatever walls and bystanders make them feel.
    bool is_stuck() const { return dithered > 1.5 || paced > 12 || stuck_for > 10; }
};

struct Steering {
    Vec2 velocity = Vec2::Zero();
    Vec2 shove = Vec2::Zero();  ///< out of those whom they overlap, in metres
};

struct Neighbourhood {
    const CrowdGrid& grid;
    std::span<const Wall> walls;
    double widest = 0;                    ///< the greatest radius of anyone
    double wall_clearance = 0;            ///< as Navmesh::clearance
    std::vector<std::uint32_t>& jostled;  ///< gets those who stand, and will have to make way
};

/// The share of their own speed that people keep at a density.
double pace_in_crowd(double density);

/// The same on stairs or a ramp, of the speed over the ground. `slope` is rise over run, and negative downwards.
double pace_on_slope(double slope);

/// A heading that leads round a point, and not towards it.
Vec2 skirting(const Vec2& heading, const Vec2& towards_point);

Steering steer(const Pedestrian& self, double free_speed, const Neighbourhood& neighbourhood, Gait& gait);

/// How one who is standing makes way.
Vec2 make_way(const Pedestrian& self, const Neighbourhood& neighbourhood);

}  // namespace simrob::host

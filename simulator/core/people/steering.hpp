// How one person walks among others: which way and how fast, from what is around them at one instant.
// docs/people.md explains the model.
#pragma once

#include "core/people/gait.hpp"
#include "core/people/walkable.hpp"

namespace simrob::host {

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

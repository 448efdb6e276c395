// Hybrid A* (Dolgov, Thrun, Montemerlo and Diebel, 2008): a search over short arcs that a car can drive, in both
// directions. Poses stay exact, and a coarse grid only tells which have been tried.
#pragma once

#include <simrob/navigation/toll.hpp>

namespace simrob::navigation {

/// The room between the body and the nearest obstacle, at the least.
double room_around(const Footprint& body, const Pose& pose, const DistanceField& clearance);

/// To within `within` of the goal, at any heading; empty if no way is found. `guide` is from `costs_to`.
/// `direction` is the one that the car is moving in, or 0.
std::vector<Leg> find_car_way(const Pose& start, int direction, Vec goal, double within, const Footprint& body,
                              const DistanceField& clearance, const Grid<float>& guide);

}  // namespace simrob::navigation

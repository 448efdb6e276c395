// The cheapest way over a grid, for a robot that can turn on the spot.
#pragma once

#include <simrob/navigation/toll.hpp>

namespace simrob::navigation {

/// What it costs at least to reach the goal from each place, and infinite where there is no way: Dijkstra's search, on
/// cells three times as wide.
Grid<float> costs_to(Vec goal, const DistanceField& clearance, const Toll& toll);

/// A* from cell to cell; empty if there is no way. A robot that is already too near something may leave.
/// `guide` holds costs to the goal with fewer obstacles, which make the search quick. Without cells, distance guides.
Path find_way(Vec start, Vec goal, const DistanceField& clearance, const Toll& toll, const Grid<float>& guide);

/// Takes the grid's zigzag out of a path, and eases it away from obstacles.
Path smoothed(const Path& path, const DistanceField& clearance, const Toll& toll);

}  // namespace simrob::navigation

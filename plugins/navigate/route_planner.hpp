// Plans the way to one goal with the planner that suits the drive, and tells when a plan is worth replacing.
#pragma once

#include <simrob/navigation/live_map.hpp>
#include <simrob/navigation/toll.hpp>

#include "perception.hpp"

namespace navigate {

class RoutePlanner {
public:
    /// `map` must outlive it. It may stop `within` of a goal that it cannot stand on.
    RoutePlanner(const Footprint& body, const LiveMap& map, bool has_walls, Vec goal, double within);

    /// Empty if there is no way. `speed` is the present one.
    std::vector<Leg> plan(const Pose& pose, double speed) const;
    /// Very high if the robot no longer fits somewhere along it.
    double cost_of(const std::vector<Leg>& plan) const;
    bool is_blocked(const std::vector<Leg>& plan) const;

private:
    /// The roomiest point near the goal, preferring the goal itself.
    std::optional<Vec> spot_for_goal(const DistanceField& clearance) const;
    /// Between the body and anything else, at even steps along the plan.
    std::vector<double> rooms_along(const std::vector<Leg>& plan) const;

    Footprint body_;
    Toll toll_;
    const LiveMap& map_;
    Vec goal_;
    double within_;
    Grid<float> guide_;  ///< costs to the goal among the walls alone; without cells if there are no walls
};

}  // namespace navigate

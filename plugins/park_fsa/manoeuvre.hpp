// Plans the way into a gap. That is the way out of it, driven the other way round. All in the street's frame.
//
// Beside a kerb, the way out is an arc to the left, a slanting line, and an arc to the right. If the front corner would
// not clear the car ahead, the robot first turns by shunting: forwards on left lock, and backwards on right lock.
// Out of a bay, the way is a straight line and an arc.
#pragma once

#include <optional>

#include "gap.hpp"
#include "path.hpp"
#include "size.hpp"

namespace park {

struct Manoeuvre {
    Gap gap;            ///< that it was planned for
    Path way_in;        ///< from the lane, to where the robot is parked or starts to shunt
    Pose rest;          ///< where it finally stands
    double margin = 0;  ///< kept from both cars
};

class Planner {
public:
    /// `bay_angle` is 0 beside a kerb.
    Planner(const SimrobRobot& robot, double bay_angle, double kerb_distance);

    /// With as little shunting as will do. None if it cannot keep `least_margin`.
    /// A small change of the gap changes the plan little, so the robot can plan again on its way in.
    std::optional<Manoeuvre> plan(const Gap& gap, double lane_y, double least_margin) const;

    /// From a pose to the lane in one move, if that keeps the margin.
    std::optional<Path> way_out(const Gap& gap, const Pose& pose, double lane_y, double margin) const;

    /// How far to shunt forwards at most, so that the next move backwards ends parallel to the kerb at `y`.
    double last_shunt(const Gap& gap, const Pose& pose, double y, double margin) const;

    bool is_at_kerb() const { return bay_angle_ == 0; }
    double full_lock() const { return full_lock_; }  ///< as a curvature

private:
    Pose rest_in(const Gap& gap) const;
    /// A shunt is one move forwards and one backwards. A fraction of one is a shorter one.
    std::optional<Manoeuvre> plan_with(const Gap& gap, double lane_y, double shunts, double margin) const;

    const SimrobRobot& robot_;
    Size size_;
    double bay_angle_;
    double kerb_distance_;
    double full_lock_;
};

}  // namespace park

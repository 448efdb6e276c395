// The deliberative layer knows where the robot is and what is around it, and plans the way to each stop in turn.
#pragma once

#include <simrob/navigation/localiser.hpp>

#include "errand.hpp"
#include "functional.hpp"
#include "route_planner.hpp"

namespace navigate {

class Deliberative {
public:
    enum class State { localising, heading, no_way, docking, arrived, unreachable, lost };

    Deliberative(const simrob::Robot& robot, const Errand& errand);
    Deliberative(const Deliberative&) = delete;
    Deliberative& operator=(const Deliberative&) = delete;
    ~Deliberative() = default;

    /// Brings the pose and the map up to date, and hands `functional` a new plan when one is due.
    void think(const Perception& now, double speed, bool may_dock, Functional& functional);

    State state() const { return state_; }
    bool has_given_up() const { return state_ == State::unreachable || state_ == State::lost; }
    std::string state_name() const;
    /// On the map.
    const Pose& pose() const { return pose_; }
    Vec goal() const { return errand_.stops[stop_].place; }
    const LiveMap& map() const { return map_; }
    LiveMap& map() { return map_; }
    std::vector<Vec> particles() const { return localiser_ ? localiser_->particles() : std::vector<Vec>(); }

private:
    void aim_at(std::size_t stop);
    bool docks() const { return errand_.goal_yaw && stop_ + 1 == errand_.stops.size(); }
    /// Whether the rest of the way is for `Docking`.
    bool is_time_to_dock(const Functional& functional) const;
    bool docks_from_start(const Functional& functional);
    void pursue_errand(const Perception& now, double speed, bool may_dock, Functional& functional);
    void revise(double time, double speed, Functional& functional);
    void plan_afresh(double time, double speed, Functional& functional);

    const Errand& errand_;
    Footprint body_;
    LiveMap map_;
    std::optional<Localiser> localiser_;
    std::optional<RoutePlanner> planner_;

    State state_ = State::localising;
    bool is_first_step_ = true;
    Pose pose_;
    std::size_t stop_ = 0;
    double planned_at_ = -HUGE_VAL;
    double checked_at_ = 0;
    double sure_at_ = 0;
    int setbacks_ = 0;                    ///< times that it has found no way, since it last got clearly nearer
    double setback_distance_ = HUGE_VAL;  ///< the least from the goal at any of them
    double cost_then_ = 0;                ///< of `plan_`, when it was made or last defended
    std::vector<Leg> plan_;
};

}  // namespace navigate

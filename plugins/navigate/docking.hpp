// With a `goal_yaw`, this takes over from the three layers near the goal. It plans a manoeuvre to the exact pose, and
// drives it. It does not dodge. When something is in the way, it stops and plans again.
//
//   stopping --at rest, and not there--> planning --found--> driving --ended or blocked--> stopping
//   planning --not found--> no_way --after a while--> stopping
#pragma once

#include <simrob/navigation/arc_follower.hpp>
#include <simrob/navigation/pose_planner.hpp>

#include "survey.hpp"

namespace navigate {

class Docking {
public:
    enum class State { stopping, planning, driving, no_way, arrived, unreachable };

    /// The robot is at rest, with its steering at `steer`. `survey` and `map` must outlive it.
    Docking(const simrob::Robot& robot, const Errand& errand, const Survey& survey, LiveMap& map, double steer);

    simrob::Command act(const Perception& now);

    State state() const { return state_; }
    /// In the form of the three layers' states.
    std::string state_name() const;
    /// What is left of it, on the map.
    std::vector<Vec> plan() const;

private:
    void enter(State state, double time);
    bool is_within(double share_of_tolerance) const;
    Pose roomiest_goal(const Obstacles& obstacles) const;
    void decide(double time);
    void search(double time);
    simrob::Command drive(const Perception& now);
    bool is_blocked(const Obstacles& obstacles, double travel) const;
    double free_travel(const Obstacles& obstacles, double travel) const;

    const Errand& errand_;
    const Survey& survey_;
    LiveMap& map_;
    Footprint body_;
    Pose goal_;
    Pose target_;  ///< the goal, or a pose with more room that is near enough
    ArcFollower follower_;
    std::optional<PosePlanner> planner_;
    Pose planned_from_;

    State state_ = State::stopping;
    double entered_at_ = -HUGE_VAL;
    double checked_at_ = 0;  ///< the whole of the plan
    int blocked_checks_ = 0;
    double moved_at_ = 0;
    Pose moved_to_;
    int plans_ = 0;
    int finished_plans_ = 0;
    int setbacks_ = 0;
    const char* trouble_ = "";  ///< why there is no way
};

}  // namespace navigate

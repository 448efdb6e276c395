// The functional layer carries out a plan, as a small automaton.
//
//   idle --plan--> following --last leg ends--> idle
//   following --no headway--> backing_off --> looking_around --> idle, and it asks for a new plan
#pragma once

#include <deque>

#include "behaviours.hpp"

namespace navigate {

class Functional {
public:
    explicit Functional(const Abilities& abilities) : abilities_(abilities) {}

    /// The legs are on the map. It finishes a recovery first.
    void adopt(const std::vector<Leg>& plan);

    /// `pose` is on the map. `is_threatened` excuses a lack of headway for a while.
    Intent act(const Perception& now, const Pose& pose, double speed, bool is_threatened);

    /// What is left of the plan. Empty when it wants a new one.
    std::vector<Leg> rest_of_plan() const;
    bool is_recovering() const { return state_ == State::backing_off || state_ == State::looking_around; }
    /// The point of the plan that it could not reach, once.
    std::optional<Vec> take_dead_end() { return std::exchange(dead_end_, std::nullopt); }
    const char* state_name() const;

private:
    enum class State { idle, following, backing_off, looking_around };

    void enter(State state, const Perception& now);
    void keep_up(const Pose& pose, double speed);
    bool is_stuck(const Perception& now, bool is_threatened);

    Abilities abilities_;
    State state_ = State::idle;
    double entered_at_ = 0;
    std::deque<Leg> legs_;
    double place_ = 0;  ///< on the first leg

    Pose anchor_;  ///< where it last made headway, by odometry
    double impatience_ = 0;
    int stuck_direction_ = 1;
    int recoveries_here_ = 0;
    Vec last_stuck_at_;
    std::optional<Vec> dead_end_;
};

}  // namespace navigate

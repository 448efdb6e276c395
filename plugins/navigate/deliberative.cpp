#include "deliberative.hpp"

namespace navigate {

Deliberative::Deliberative(const simrob::Robot& robot, const Errand& errand)
    : errand_(errand),
      body_(robot.description()),
      map_(distances_to_walls(errand.area), body_.width(), Toll(body_).ample) {
    if (errand.has_map) localiser_.emplace(robot.description(), map_.walls(), errand.start, robot.seed());
    aim_at(0);
}

void Deliberative::aim_at(std::size_t stop) {
    stop_ = stop;
    // On these coarse cells the robot may not fit where it can dock, so it only has to get near.
    planner_.emplace(body_, map_, errand_.has_map, goal(), docks() ? 2 * body_.length() : errand_.within);
    planned_at_ = -HUGE_VAL;
    setback_distance_ = HUGE_VAL;
}

std::string Deliberative::state_name() const {
    const std::string& stop = errand_.stops[stop_].name;
    if (state_ == State::localising) return "localising";
    if (state_ == State::lost) return "lost";
    if (state_ == State::heading || state_ == State::docking) return "to " + stop;
    return (state_ == State::arrived ? "at " : "no way to ") + stop;
}

void Deliberative::think(const Perception& now, double speed, bool may_dock, Functional& functional) {
    if (state_ == State::arrived || has_given_up()) return;
    if (std::exchange(is_first_step_, false) && docks_from_start(functional)) return;
    if (localiser_) localiser_->update(now.time, now.odometry, now.sweeps);
    pose_ = localiser_ ? localiser_->pose() : now.odometry;
    if (state_ == State::docking) {
        sure_at_ = now.time;
        if (may_dock) return;
        state_ = State::heading;
    }
    const bool is_lost = localiser_ && !localiser_->is_sure();
    if (is_lost || (localiser_ && localiser_->has_jumped())) {
        if (!map_.marks().empty()) map_.forget_marks();  // they were put in the wrong places
        functional.adopt({});
    }
    if (is_lost) {
        constexpr double longest_search = 180;  // s
        state_ = now.time < sure_at_ + longest_search ? State::localising : State::lost;
        return;
    }
    sure_at_ = now.time;
    if (state_ == State::localising) state_ = State::heading;
    map_.update(pose_, now.sweeps, now.lookout, now.movers);
    if (const std::optional<Vec> dead_end = functional.take_dead_end()) map_.mark(*dead_end, LiveMap::Source::told);
    pursue_errand(now, speed, may_dock, functional);
}

void Deliberative::pursue_errand(const Perception& now, double speed, bool may_dock, Functional& functional) {
    const bool has_plan = !functional.rest_of_plan().empty();
    const bool is_last = stop_ + 1 == errand_.stops.size();
    if (may_dock && is_time_to_dock(functional)) {
        functional.adopt({});
        state_ = State::docking;
    } else if (!docks() && (goal() - pose_.at).norm() < errand_.within && (!has_plan || !is_last)) {
        functional.adopt({});
        if (is_last) {
            state_ = State::arrived;
        } else {
            aim_at(stop_ + 1);
        }
    } else if (has_plan) {
        revise(now.time, speed, functional);
    } else if (!functional.is_recovering()) {
        plan_afresh(now.time, speed, functional);
    }
}

/// A car that starts near its goal docks at once, even if its sensors look over all that the map shows.
bool Deliberative::docks_from_start(const Functional& functional) {
    if (!errand_.start) return false;
    pose_ = *errand_.start;
    if (is_time_to_dock(functional)) state_ = State::docking;
    return state_ == State::docking;
}

/// A car needs a long run to line up. Other robots can leave it late, and so dodge for longer.
bool Deliberative::is_time_to_dock(const Functional& functional) const {
    if (!docks()) return false;
    const double distance = (goal() - pose_.at).norm() / body_.length();
    if (body_.is_car()) return distance < (state_ == State::no_way ? 30 : 10);
    const std::vector<Leg> rest = functional.rest_of_plan();
    const bool is_round_a_wall = !rest.empty() && rest.front().path.length() > 5 * body_.length();
    const bool has_planned = !std::isinf(planned_at_);
    return distance * body_.length() < errand_.within || (distance < 4 && has_planned && !is_round_a_wall);
}

/// Plans again when the plan has grown dearer, and now and then in case a better way has opened.
void Deliberative::revise(double time, double speed, Functional& functional) {
    if (time < checked_at_ + (body_.is_car() ? 0.39 : 0.19)) return;
    checked_at_ = time;
    const bool is_dearer = planner_->cost_of(plan_) > cost_then_ + 0.3 * body_.width();
    if (!is_dearer && time < planned_at_ + (body_.is_car() ? 5 : 2)) return;

    map_.tidy();
    planned_at_ = time;
    const std::vector<Leg> rest = functional.rest_of_plan();
    const std::vector<Leg> fresh = planner_->plan(pose_, speed);
    // The old one is favoured, or the robot would dither between two ways that are as good.
    const double favour = (body_.is_car() ? 2 : 0.4) * body_.width();
    if (planner_->is_blocked(rest) || (!fresh.empty() && planner_->cost_of(fresh) < planner_->cost_of(rest) - favour)) {
        functional.adopt(fresh);
        plan_ = fresh;
    } else {
        plan_ = rest;
    }
    cost_then_ = planner_->cost_of(plan_);
}

void Deliberative::plan_afresh(double time, double speed, Functional& functional) {
    // Whatever is in the way may leave. So it waits, forgets what it has seen, and looks again.
    constexpr int most_setbacks = 12;
    constexpr double forgetting_interval = 3;  // s
    if (state_ == State::no_way && time < planned_at_ + forgetting_interval) return;
    if (state_ == State::no_way) map_.forget_marks();
    map_.tidy();
    planned_at_ = time;
    plan_ = planner_->plan(pose_, speed);
    cost_then_ = planner_->cost_of(plan_);
    functional.adopt(plan_);
    state_ = State::heading;
    if (!plan_.empty()) return;
    const double distance = (goal() - pose_.at).norm();
    setbacks_ = distance < setback_distance_ - 3 * body_.width() ? 1 : setbacks_ + 1;
    setback_distance_ = std::min(setback_distance_, distance);
    state_ = setbacks_ < most_setbacks ? State::no_way : State::unreachable;
}

}  // namespace navigate

#include "docking.hpp"

namespace navigate {
namespace {

constexpr double yaw_tolerance = 2.5 * M_PI / 180;
constexpr int most_setbacks = 12;

}  // namespace

Docking::Docking(const simrob::Robot& robot, const Errand& errand, const Survey& survey, LiveMap& map, double steer)
    : errand_(errand),
      survey_(survey),
      map_(map),
      body_(robot.description()),
      goal_(errand.stops.back().place, errand.goal_yaw.value_or(0)),
      target_(goal_),
      follower_(robot, errand.speed, errand.has_laser ? 0.6 : 0.15, steer) {}

std::string Docking::state_name() const {
    const std::string& stop = errand_.stops.back().name;
    if (state_ == State::arrived) return "at " + stop + " / docking / stand";
    if (state_ == State::no_way || state_ == State::unreachable)
        return "no way to " + stop + " / docking / " + trouble_;
    return "to " + stop + " / docking / " +
           (state_ == State::driving    ? "follow"
            : state_ == State::planning ? "plan"
                                        : "stand");
}

std::vector<Vec> Docking::plan() const {
    std::vector<Vec> points;
    for (const auto& [start, arc] : follower_.ahead()) {
        for (const double share : {0.0, 0.5, 1.0}) {
            points.push_back(arc.part(share).end_from(start).at);
        }
    }
    return points;
}

void Docking::enter(State state, double time) {
    state_ = state;
    entered_at_ = moved_at_ = checked_at_ = time;
    blocked_checks_ = 0;
    if (state != State::driving) follower_.follow({}, {});
}

simrob::Command Docking::act(const Perception& now) {
    constexpr double settling_time = 0.5;  // s, for the body to stop rocking and the lasers to look
    constexpr double waiting_time = 3;     // s; whatever is in the way may leave
    map_.update(survey_.pose(), now.sweeps, now.lookout, now.movers);
    if (state_ == State::driving) return drive(now);
    if (!follower_.is_at_rest() || std::isinf(entered_at_)) entered_at_ = now.time;
    if (state_ == State::no_way && now.time > entered_at_ + waiting_time) {
        map_.forget_marks();
        enter(State::stopping, now.time);
    } else if (state_ == State::stopping && now.time > entered_at_ + settling_time) {
        decide(now.time);
    } else if (state_ == State::planning) {
        search(now.time);
    }
    return follower_.brake();
}

bool Docking::is_within(double share_of_tolerance) const {
    const Pose pose = survey_.pose();
    const double distance = (pose.at - goal_.at).norm();
    const double allowed = share_of_tolerance * errand_.docking_within;
    const bool is_near =
        distance < allowed || (distance < errand_.docking_within && (pose.at - target_.at).norm() < allowed / 2);
    return is_near && std::abs(goal_.to_inner(pose).yaw()) < share_of_tolerance * yaw_tolerance;
}

/// It moves only a goal at which the robot hardly fits.
Pose Docking::roomiest_goal(const Obstacles& obstacles) const {
    const double enough = 2 * margin_steps.back() * body_.width();
    Pose best = goal_;
    double most = obstacles.margin_at(body_, goal_, enough);
    for (int ring = 1; ring <= 8 && most < enough; ++ring) {
        for (int spoke = 0; spoke < 16; ++spoke) {
            const Pose pose = goal_.to_outer(Pose(0.09 * ring * errand_.docking_within * towards(spoke * M_PI / 8), 0));
            const double margin = obstacles.margin_at(body_, pose, enough);
            if (margin <= most) continue;
            most = margin;
            best = pose;
        }
    }
    return best;
}

/// It keeps part of the tolerance for the error of its pose, unless two corrections have not got it nearer.
void Docking::decide(double time) {
    constexpr int most_plans = 60;
    if (is_within(finished_plans_ > 2 ? 1 : finished_plans_ > 0 ? 0.6 : 0.3)) {
        enter(State::arrived, time);
    } else if (++plans_ > most_plans) {
        trouble_ = "too many tries";
        enter(State::unreachable, time);
    } else {
        Obstacles obstacles = survey_.obstacles(HUGE_VAL, map_);
        target_ = roomiest_goal(obstacles);
        planned_from_ = survey_.pose();
        planner_.emplace(body_, std::move(obstacles), planned_from_, target_);
        enter(State::planning, time);
    }
}

void Docking::search(double time) {
    const PosePlanner::Status status = planner_->search();
    if (status == PosePlanner::Status::searching) return;
    if (status == PosePlanner::Status::found) {
        follower_.follow(planned_from_, planner_->path());
        enter(State::driving, time);
    } else {
        // A search that has tried everything is dear, and so is repeated only once.
        const bool is_blocked = status == PosePlanner::Status::blocked;
        setbacks_ += is_blocked ? 1 : most_setbacks / 2;
        trouble_ = is_blocked ? "it does not fit" : "no manoeuvre found";
        const bool may_change = errand_.has_ranges && setbacks_ < most_setbacks;
        enter(is_within(1) ? State::arrived : may_change ? State::no_way : State::unreachable, time);
    }
    planner_.reset();
}

/// Whether the plan has lost much of its margin, within this much travel. What only grazes it far ahead is left until
/// the robot is nearer, and sees better.
bool Docking::is_blocked(const Obstacles& obstacles, double travel) const {
    double before = 0;
    const std::vector<ArcFollower::Step> steps = follower_.ahead(travel);
    return std::any_of(steps.begin(), steps.end(), [&](const ArcFollower::Step& step) {
        const double margin = before < body_.length() ? 0.4 * step.arc.margin : -0.05 * body_.width();
        before += follower_.travel_of(step.arc);
        return obstacles.free_share(body_, step.start, step.arc, margin) < 1;
    });
}

/// How far the next arcs can be driven from where the robot really is, which is a little off the plan.
double Docking::free_travel(const Obstacles& obstacles, double travel) const {
    Pose pose = survey_.pose();
    const double margin = 0.9 * obstacles.margin_at(body_, pose, 0.6 * margin_steps.back() * body_.width());
    double free = 0;
    for (const ArcFollower::Step& step : follower_.ahead(std::min(travel, follower_.left_of_leg()))) {
        const double share = obstacles.free_share(body_, pose, step.arc, margin);
        free += share * follower_.travel_of(step.arc);
        if (share < 1) return free;
        pose = step.arc.end_from(pose);
    }
    return HUGE_VAL;
}

simrob::Command Docking::drive(const Perception& now) {
    const double width = body_.width();
    const Pose pose = survey_.pose();
    const double horizon = follower_.braking_distance() + 0.1 * width;
    const Obstacles near = survey_.obstacles(body_.swing_radius + horizon + 0.5 * width, map_);
    const double free = free_travel(near, horizon);
    const bool must_stop = is_blocked(near, horizon + 0.2 * width);
    if (now.time > checked_at_ + 0.5) {
        // What is still there after a few looks is not just passing by.
        checked_at_ = now.time;
        blocked_checks_ = is_blocked(survey_.obstacles(HUGE_VAL, map_), HUGE_VAL) ? blocked_checks_ + 1 : 0;
    }
    const Pose moved = moved_to_.to_inner(pose);
    if (moved.at.norm() + width * std::abs(moved.yaw()) > 0.01 * width) {
        moved_to_ = pose;
        moved_at_ = now.time;
    }
    const std::vector<ArcFollower::Step> next = follower_.ahead(width);
    const bool has_strayed = !next.empty() && (next.front().start.at - pose.at).norm() > 0.25 * width;
    const bool is_held = free < 0.002 * width;
    const bool is_stuck = now.time > moved_at_ + errand_.steering_time + 3;

    if (follower_.is_done() || has_strayed || is_stuck || blocked_checks_ > (now.movers.empty() ? 1 : 6)) {
        finished_plans_ += follower_.is_done() ? 1 : 0;
        enter(State::stopping, now.time);
    } else if (is_held && follower_.is_at_rest() && follower_.left_of_leg() < 0.02 * width) {
        follower_.skip_leg();
    }
    return must_stop || is_held ? follower_.brake() : follower_.drive(pose, free);
}

}  // namespace navigate

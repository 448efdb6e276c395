// Parking as a finite-state automaton.
//
//   searching -> positioning_outside -> entering -> positioning_inside -> aligning -> stopped
//                                      in a short gap:   `<-> shunting
//   With pull_out:  stopped -> backing_up -> pulling_out -> rejoined
//                     in a short gap:  `<-> turning_out
//   While searching it may be waiting for a blocked lane, or give up with no_space or no_kerb.
//   If a gap turns out too short, it leaves in the same way, and searches on.
//
// Each step has three parts: perceive, change state, act. The state depends on readings alone, never on the commands
// sent, so the automaton can follow a run that somebody else drives. Distances and speeds are multiples of the
// robot's length (size.hpp).
#include <algorithm>
#include <array>
#include <cstdio>
#include <optional>
#include <simrob/helpers/limits.hpp>

#include "driving.hpp"
#include "manoeuvre.hpp"
#include "perception.hpp"
#include "settings.hpp"

namespace park {
namespace {

enum class State {
    searching,
    waiting,
    positioning_outside,
    entering,
    positioning_inside,
    shunting,
    aligning,
    stopped,
    backing_up,
    turning_out,
    pulling_out,
    rejoined,
    no_space,
    no_kerb,
    stuck
};

constexpr std::array state_names{
    "searching", "waiting",    "positioning_outside", "entering",    "positioning_inside", "shunting", "aligning",
    "stopped",   "backing_up", "turning_out",         "pulling_out", "rejoined",           "no_space", "no_kerb",
    "stuck"};

constexpr int most_moves = 20;  // into a gap, or out of it

class ParkFsa {
public:
    explicit ParkFsa(const simrob::Robot& robot)
        : body_(robot.description()),
          size_(body_),
          settings_(robot),
          perception_(body_, settings_.kerb_height, settings_.bay_angle),
          planner_(body_, settings_.bay_angle, settings_.kerb_distance),
          pacer_(body_),
          search_speed_(std::min(settings_.search_speed, perception_.fastest_survey())),
          arrived_(0.013 * size_.length) {
        if (perception_.sonars().front.empty())
            std::fputs("No sonar looks ahead, so the robot will not stop for an obstacle.\n", stderr);
    }

    simrob::Status step(const simrob::Robot& robot) {
        const Situation& now = perception_.update(Get_Sensors(robot));
        if (state_ == State::searching || state_ == State::positioning_outside) survey(now);
        if (state_ == State::entering || (state_ == State::positioning_inside && moves_ == 0)) plan_again(now);
        const bool is_moving = pacer_.is_moving(now.speed);
        if (is_moving) last_moved_ = now.time;

        const bool has_arrived = act(now).distance < arrived_;
        if (state_ == State::aligning && has_arrived) ++shuffles_;
        if (const State next = next_state(now, has_arrived); next != state_) begin(next, now);

        const Motion motion = act(now);
        const double speed = pacer_.speed_for(motion, now.steer, now.time);
        Send_Command(robot, within_limits(robot, simrob::arc(robot, speed, motion.curvature)));
        Send_Report(robot, report(now));

        if (is_moving) return simrob::Status::running;
        if (state_ >= State::no_space) return simrob::Status::gave_up;
        return state_ == (settings_.pull_out ? State::rejoined : State::stopped) ? simrob::Status::done
                                                                                 : simrob::Status::running;
    }

private:
    // ---- Perceive ----

    /// The distance to keep from the parked cars.
    double least_margin(const Situation& now) const { return 0.02 * size_.length + now.sigma; }

    /// Rather than pass by, it makes do with a narrower margin.
    std::optional<Manoeuvre> plan_for(const Gap& gap, const Situation& now) const {
        const std::optional<Manoeuvre> plan = planner_.plan(gap, lane_y_, least_margin(now));
        return plan ? plan : planner_.plan(gap, lane_y_, (now.gap ? 0.5 : 0.7) * least_margin(now));
    }

    /// Plans for the first gap that fits.
    void survey(const Situation& now) {
        lane_y_ = perception_.lane_y();
        plan_.reset();
        for (const Gap& gap : perception_.gaps()) {
            if (gap.bounded) last_gap_length_ = gap.length();
            // With nothing to mark an end, it waits until there is ample room.
            const double shortest = gap.bounded ? settings_.shortest_gap : std::max(settings_.shortest_gap, 2.5);
            constexpr double doubt = 0.04;  // lengths; of the measurement
            if (gap.behind.at < given_up_to_ || gap.length() < (shortest - doubt) * size_.length) continue;
            plan_ = plan_for(gap, now);
            if (plan_) return;
        }
    }

    /// On the way in, the sonars measure the gap better than they could in passing, and may find something in it.
    void plan_again(const Situation& now) {
        const bool hears_obstacle = planner_.is_at_kerb() && now.room_behind < 0.35 * size_.length;
        obstacle_ticks_ = hears_obstacle ? obstacle_ticks_ + 1 : 0;
        is_giving_up_ = obstacle_ticks_ > 3;
        const Gap& gap = *now.gap;
        const double change = std::abs(gap.behind.at - plan_->gap.behind.at) +
                              std::abs(gap.ahead.at - plan_->gap.ahead.at) +
                              (planner_.is_at_kerb() ? std::abs(gap.kerb_y - plan_->gap.kerb_y) : 0);
        if (change < arrived_ / 3) return;
        const std::optional<Manoeuvre> plan = plan_for(gap, now);
        if (plan) plan_ = plan;
        if (!plan && state_ == State::entering) is_giving_up_ = true;
    }

    double free_road(const Situation& now) const { return now.room_ahead - size_.length / 2; }

    /// How far it can go along an arc in the gap: by the cars as measured, and by anything else that the sonars hear.
    double room(const Situation& now, Direction direction, double curvature, const Margins& margins) const {
        const double heard = (direction == forwards ? now.room_ahead : now.room_behind) - 0.08 * size_.length;
        const double measured = now.gap->room(body_, now.pose, direction, curvature, margins, size_.length / 2);
        return std::min(heard, measured + arrived_ / 2);
    }

    /// The middle of the gap, parallel to the kerb or the bay.
    Pose rest(const Situation& now) const {
        Pose rest = plan_->rest;
        if (planner_.is_at_kerb()) rest.y += now.gap->kerb_y - plan_->gap.kerb_y;
        return rest;
    }

    std::optional<Path> way_out(const Situation& now, double margin) const {
        return planner_.way_out(*now.gap, now.pose, lane_y_, margin);
    }

    // ---- Change state ----

    State when(bool condition, State next) const { return condition ? next : state_; }

    /// `has_arrived` means that the state's motion can go no farther.
    State next_state(const Situation& now, bool has_arrived) const {
        switch (state_) {
            case State::searching:
                return after_searching(now);
            case State::waiting:
                return when(free_road(now) > 0.2 * size_.length, State::searching);
            case State::positioning_outside:
                return plan_ ? when(is_at_start(now), State::entering) : State::searching;
            case State::entering:
                if (is_giving_up_ || (has_arrived && now.time - last_moved_ > 3)) return leaving(now);
                return when(plan_->way_in.locate(now.pose).is_on_last_arc, State::positioning_inside);
            case State::positioning_inside:
            case State::shunting:
                return after_turning_in(now, has_arrived);
            case State::aligning:
                return when(is_aligned(now), State::stopped);
            case State::stopped:
                if (!settings_.pull_out || now.time - last_moved_ < 2) return state_;
                return planner_.is_at_kerb() ? State::backing_up : leaving(now);
            case State::backing_up:
                return when(has_arrived || way_out(now, 0.13 * size_.length), leaving(now));
            case State::turning_out:
                return when(has_arrived, State::backing_up);
            case State::pulling_out:
                return when(is_in_lane(now), is_giving_up_ ? State::searching : State::rejoined);
            default:
                return state_;
        }
    }

    State after_searching(const Situation& now) const {
        if (plan_) return State::positioning_outside;
        if (now.pose.x > settings_.search_distance)
            return now.kerb_y || !planner_.is_at_kerb() ? State::no_space : State::no_kerb;
        return when(free_road(now) < 0.04 * size_.length, State::waiting);
    }

    /// Beside a kerb it goes to and fro until it is nearly parallel.
    State after_turning_in(const Situation& now, bool has_arrived) const {
        if (!planner_.is_at_kerb()) return when(has_arrived, State::aligning);
        if (is_giving_up_ || moves_ > most_moves) return leaving(now);
        if (now.pose.heading < (has_arrived ? 5 : 1) * degree) return State::aligning;
        return when(has_arrived, state_ == State::shunting ? State::positioning_inside : State::shunting);
    }

    State leaving(const Situation& now) const {
        if (way_out(now, exit_margin(now))) return State::pulling_out;
        return planner_.is_at_kerb() && moves_ < 2 * most_moves ? State::turning_out : State::stuck;
    }

    /// It grows less careful with each move, down to half of the least margin.
    double exit_margin(const Situation& now) const {
        if (!planner_.is_at_kerb() || is_giving_up_) return least_margin(now) / 2;
        return std::max(plan_->margin * (0.8 - 0.02 * moves_), least_margin(now) / 2);
    }

    /// What happens once, when a state begins.
    void begin(State next, const Situation& now) {
        if (next == State::entering) perception_.choose(plan_->gap);
        if (next == State::entering || next == State::stopped) moves_ = 0;
        if (next == State::shunting || next == State::turning_out) moves_ += 2;
        if (next == State::aligning) shuffles_ = state_ == State::shunting ? 1 : 0;
        // Back to the lane that it started in, if that is not much nearer to the cars than it likes.
        if (next == State::stopped) lane_y_ = std::max(lane_y_ - 0.06 * size_.length, 0.0);
        if (next == State::pulling_out) {
            way_out_ = *way_out(now, exit_margin(now));
            if (way_out_.direction() == forwards) way_out_.go_straight(settings_.search_distance);
        }
        if (state_ < State::stopped && next > State::stopped) is_giving_up_ = true;
        if (state_ == State::pulling_out && next == State::searching) {
            given_up_to_ = now.gap->behind.at + size_.length / 2;
            perception_.forget_gap();
            is_giving_up_ = false;
        }
        state_ = next;
    }

    /// Sonars at the back hear a gap's end late, and a bay that is entered nose first has to be passed to be measured.
    bool has_overshot(const Situation& now) const {
        const double stopping = now.speed * std::abs(now.speed) / (1.3 * size_.length);
        const double tolerance = plan_->way_in.direction() == backwards ? 0.1 : 0.02;
        return now.pose.x + std::max(stopping, 0.0) > plan_->way_in.start().x + tolerance * size_.length;
    }

    bool is_at_start(const Situation& now) const {
        return now.pose.x > plan_->way_in.start().x - arrived_ && !has_overshot(now);
    }

    bool is_aligned(const Situation& now) const {
        const Pose error = rest(now).inverse() * now.pose;
        const double tolerance = 1 + 0.5 * shuffles_;  // it grows less fussy, so that it always finishes
        const double close_enough = std::max(0.009 * size_.length, now.sigma / 2) * (planner_.is_at_kerb() ? 1 : 4);
        const bool is_past_rest = (planner_.is_at_kerb() ? shuffle_direction() : plan_->way_in.direction()) * error.x >
                                  -arrived_ * (1.5 + shuffles_ * shuffles_);
        return is_past_rest && std::abs(error.y) < close_enough * tolerance &&
               std::abs(error.heading) < 0.8 * degree * tolerance;
    }

    bool is_in_lane(const Situation& now) const {
        if (way_out_.direction() == backwards) return way_out_.locate(now.pose).to_end < arrived_;
        return std::abs(now.pose.y - way_out_.end().y) < arrived_ && std::abs(now.pose.heading) < 0.5 * degree;
    }

    Direction shuffle_direction() const { return (shuffles_ % 2 == 0 ? -1 : 1) * plan_->way_in.direction(); }

    // ---- Act ----

    Motion act(const Situation& now) const {
        const double lock = planner_.full_lock();
        switch (state_) {
            case State::searching:
                return along_lane(now, forwards, free_road(now));
            case State::positioning_outside: {
                if (!plan_) return {};
                const double to_start = plan_->way_in.start().x - now.pose.x;
                if (has_overshot(now))
                    return along_lane(now, backwards, std::min(now.room_behind - size_.length / 2, -to_start));
                return along_lane(now, forwards, std::min(free_road(now), to_start));
            }
            case State::entering:
                return along_path(now, plan_->way_in);
            case State::positioning_inside:
                if (moves_ == 0) return along_path(now, plan_->way_in);
                return shunt(now, backwards, std::clamp(land_on(now.pose, rest(now).y), 0.6 * lock, lock),
                             now.pose.heading / lock);
            case State::shunting:
                return shunt(now, forwards, -lock, planner_.last_shunt(*now.gap, now.pose, rest(now).y, plan_->margin));
            case State::aligning:
                return along_gap(now, shuffle_direction());
            case State::backing_up:
                return moves_ == 0 && !is_giving_up_ ? along_gap(now, backwards) : shunt(now, backwards, -lock);
            case State::turning_out:
                return shunt(now, forwards, lock, (45 * degree - now.pose.heading) / lock);
            case State::pulling_out:
                return along_path(now, way_out_);
            default:
                return {};
        }
    }

    Motion along_lane(const Situation& now, Direction direction, double distance) const {
        const LineFollowing gently{1.5 * size_.length, 8 * degree, 1 / planner_.full_lock()};
        const Direction rolling = now.speed > 0 ? forwards : direction;
        return {direction, follow_line(now.pose, {0, lane_y_, 0}, rolling, gently), distance,
                direction == forwards ? search_speed_ : settings_.parking_speed};
    }

    /// The path keeps the margin, so only a large error stops the robot on it. But it stops short of the car behind.
    Motion along_path(const Situation& now, const Path& path) const {
        const Path::Place place = path.locate(now.pose);
        const double least = least_margin(now) / 3;
        const Margins margins{state_ == State::positioning_inside && planner_.is_at_kerb() ? plan_->margin : least,
                              least};
        const double free = room(now, path.direction(), place.curvature, margins);
        // It slows down where the curvature changes, since the steering takes time.
        const double next_arc = speed_to_stop(place.to_next_arc + 0.03 * size_.length, settings_.parking_speed, size_);
        return {path.direction(), follow_path(now.pose, place, path.direction(), size_), std::min(free, place.to_end),
                next_arc};
    }

    Motion shunt(const Situation& now, Direction direction, double curvature, double most = HUGE_VAL) const {
        const double free = room(now, direction, curvature, {plan_->margin, plan_->margin});
        return {direction, curvature, std::min(free, most), settings_.parking_speed};
    }

    /// Steers onto the line through its place of rest. In a bay it goes no deeper than that place.
    Motion along_gap(const Situation& now, Direction direction) const {
        const LineFollowing tightly{0.35 * size_.length, 6 * degree, 1 / planner_.full_lock()};
        const double beyond = direction * (rest(now).inverse() * now.pose).x;
        const bool is_into_bay = !planner_.is_at_kerb() && direction == plan_->way_in.direction();
        Motion motion = shunt(now, direction, follow_line(now.pose, rest(now), direction, tightly),
                              (is_into_bay ? 0 : 0.6 * size_.length) - beyond);
        if (state_ == State::aligning) motion.top_speed /= now.sigma < 0.03 * size_.length ? 2 : 3;  // for more echoes
        return motion;
    }

    simrob::Report report(const Situation& now) const {
        simrob::Report report{state_names.at(static_cast<std::size_t>(state_)),
                              {{"gap", now.gap ? now.gap->length() : last_gap_length_}, {"heading", now.pose.heading}}};
        report.units = {{"gap", "m"}, {"heading", "rad"}, {"kerb_distance", "m"}};
        if (now.kerb_y) report.values.emplace_back("kerb_distance", now.pose.y + body_.min_y - *now.kerb_y);
        if (plan_ && state_ < State::shunting) report.drawings.push_back(drawing_of(plan_->way_in, now.pose));
        return report;
    }

    const SimrobRobot& body_;
    Size size_;
    Settings settings_;
    Perception perception_;
    Planner planner_;
    Pacer pacer_;
    double search_speed_;
    double arrived_;  ///< this near to a place is there

    State state_ = State::searching;
    double lane_y_ = 0;
    std::optional<Manoeuvre> plan_;  ///< set from positioning_outside to rejoined
    Path way_out_;
    int moves_ = 0;     ///< made by shunting
    int shuffles_ = 0;  ///< made while aligning
    int obstacle_ticks_ = 0;
    bool is_giving_up_ = false;
    double given_up_to_ = -HUGE_VAL;  ///< along the row
    double last_moved_ = 0;
    double last_gap_length_ = 0;
};

}  // namespace
}  // namespace park

SIMROB_CONTROLLER(
    park::ParkFsa, "Finds a gap on the right and parks in it, with sonars and odometry",
    {{"kerb_distance", "length", nullptr,
      "Distance from the robot's right side to the kerb, when parked (default: 0.11 robot lengths)"},
     {"pull_out", "flag", "false", "After parking, pull out again and rejoin the lane"},
     {"shortest_gap", "number", nullptr,
      "The shortest gap to try, in robot lengths (default: 1.6; for a bay, 0.35 more than the robot's width)"},
     {"bay_angle", "angle", "0",
      "Angle of the bays to the lane. 0: park beside the kerb. From 45deg: drive in forwards. From 85deg to 135deg: "
      "reverse in"},
     {"search_speed", "speed", nullptr,
      "Speed in the lane, if the sonars are fast enough (default: 0.65 robot lengths per second)"},
     {"parking_speed", "speed", nullptr, "Speed while manoeuvring (default: 0.35 robot lengths per second)"},
     {"search_distance", "length", nullptr,
      "Give up after driving this distance without finding a gap (default: 45 robot lengths)"},
     {"kerb_height", "length", nullptr,
      "Height of the kerb, used to work out which sonars can detect it (default: 0.065 robot lengths)"}})

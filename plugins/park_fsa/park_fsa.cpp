// Parallel parking as a finite-state automaton.
//
//   searching -> positioning_outside -> entering -> positioning_inside -> aligning -> stopped
//   and with pull_out:  stopped -> backing_up -> pulling_out -> rejoined
//   While searching it may be waiting for a blocked lane, or give up with no_space or no_kerb.
//
// Each step has three parts: perceive, change state, act. The state depends on readings alone, never on the commands
// sent, so the automaton can follow a run that somebody else drives. Distances and speeds are multiples of the
// robot's length (size.hpp).
#include <algorithm>
#include <array>
#include <cstdio>
#include <optional>
#include <simrob/helpers/limits.hpp>
#include <span>

#include "driving.hpp"
#include "manoeuvre.hpp"
#include "perception.hpp"

namespace park {
namespace {

enum class State {
    searching,
    waiting,
    positioning_outside,
    entering,
    positioning_inside,
    aligning,
    stopped,
    backing_up,
    pulling_out,
    rejoined,
    no_space,
    no_kerb
};

constexpr std::array state_names{"searching", "waiting", "positioning_outside", "entering",    "positioning_inside",
                                 "aligning",  "stopped", "backing_up",          "pulling_out", "rejoined",
                                 "no_space",  "no_kerb"};

struct Motion {
    double speed = 0;
    double curvature = 0;
};

double positive(const simrob::Robot& robot, const char* param, double fallback) {
    if (const double value = robot.number_or(param, fallback); value > 0) return value;
    throw std::invalid_argument(std::string(param) + " must be more than 0");
}

/// A motor's speed loop needs a few encoder ticks in each sample. 0 without an encoder.
double slowest_measurable_speed(const SimrobRobot& robot) {
    for (const SimrobSensor* sensor : std::span(robot.sensors, robot.sensor_count)) {
        if (std::string(sensor->kind) != "encoder") continue;
        const double tick = 360 * degree * robot.wheel_radius / property_of(*sensor, "ticks", HUGE_VAL);
        return 3 * tick * sensor->rate;
    }
    return 0;
}

class ParkFsa {
public:
    explicit ParkFsa(const simrob::Robot& robot)
        : body_(robot.description()),
          size_(body_),
          kerb_distance_(positive(robot, "kerb_distance", 0.11 * size_.length)),
          search_speed_(positive(robot, "search_speed", 0.65 * size_.length)),
          parking_speed_(positive(robot, "parking_speed", 0.35 * size_.length)),
          search_distance_(positive(robot, "search_distance", 45 * size_.length)),
          pull_out_(robot.flag("pull_out")),
          perception_(body_, robot.number_or("kerb_height", 0.065 * size_.length)),

          bumper_clearance_(std::max(0.078 * size_.length, perception_.sonars().least_room() + 0.03 * size_.length)),
          arrived_(0.013 * size_.length),
          creep_(std::max(0.035 * size_.length, slowest_measurable_speed(body_))) {
        if (!robot.steers())
            throw std::invalid_argument("park_fsa needs a robot that steers like a car, such as minibaja");
        search_speed_ = std::min(search_speed_, perception_.fastest_survey());
        if (perception_.sonars().front.empty())
            std::fputs("No sonar looks ahead: it will not stop for an obstacle.\n", stderr);
    }

    simrob::Status step(const simrob::Robot& robot) {
        const Situation& now = perception_.update(Get_Sensors(robot));
        if (state_ == State::searching || state_ == State::positioning_outside) survey(now);
        const bool is_moving = std::abs(now.speed) > creep_ / 2;  // a driver other than itself may never quite stand
        if (is_moving) last_moved_ = now.time;
        if (state_ == State::stopped) lane_y_ = std::max(lane_y_, 0.0);  // it no longer needs to hear the kerb
        if (state_ == State::aligning && room(now, shuffle_direction()) < arrived_) ++shuffles_;
        state_ = next_state(now);

        const Motion motion = act(now);
        Send_Command(robot, within_limits(robot, simrob::arc(robot, pace(now, motion), motion.curvature)));
        Send_Report(robot, report(now));

        if (is_moving) return simrob::Status::running;
        if (state_ == State::no_space || state_ == State::no_kerb) return simrob::Status::gave_up;
        return state_ == (pull_out_ ? State::rejoined : State::stopped) ? simrob::Status::done
                                                                        : simrob::Status::running;
    }

private:
    // ---- Perceive ----

    double parked_y(const Situation& now) const { return now.kerb_y.value_or(0) + kerb_distance_ - body_.min_y; }

    /// Plans for the first gap that fits.
    void survey(const Situation& now) {
        lane_y_ = now.lane_y;
        plan_.reset();
        if (!now.kerb_y) return;
        for (const Gap& gap : find_gaps(now.echoes, *now.kerb_y, size_)) {
            if (gap.bounded && gap.length() > size_.length / 2) last_gap_length_ = gap.length();
            const Manoeuvre manoeuvre(body_, gap, parked_y(now), lane_y_);
            // With no car to mark an end, it waits until there is ample room.
            if (manoeuvre.fits() && (gap.bounded || gap.length() > 2.5 * size_.length)) {
                plan_ = manoeuvre;
                return;
            }
        }
    }

    double free_road(const Situation& now) const { return now.room_ahead - size_.length / 2; }

    /// How far it can go within the gap: by what the sonars hear now, and by what was measured in passing.
    double room(const Situation& now, Direction direction) const {
        const double heard = direction == forwards ? now.room_ahead : now.room_behind;
        const double measured = direction == forwards ? plan_->most_x - now.pose.x : now.pose.x - plan_->least_x;
        return std::min(heard - bumper_clearance_, measured - bumper_clearance_ / 2);
    }

    // ---- Change state ----

    State next_state(const Situation& now) const {
        const auto when = [this](bool condition, State next) { return condition ? next : state_; };
        switch (state_) {
            case State::searching:
                if (plan_) return State::positioning_outside;
                if (now.pose.x > search_distance_) return now.kerb_y ? State::no_space : State::no_kerb;
                return when(free_road(now) < 0.04 * size_.length, State::waiting);
            case State::waiting:
                return when(free_road(now) > 0.2 * size_.length, State::searching);
            case State::positioning_outside:
                if (!plan_) return State::searching;
                return when(is_at_start(now), State::entering);
            case State::entering:
                return when(is_at_last_arc(now), State::positioning_inside);
            case State::positioning_inside:
                return when(now.pose.heading < 1 * degree || room(now, backwards) < arrived_, State::aligning);
            case State::aligning:
                return when(is_aligned(now), State::stopped);
            case State::stopped:
                return when(is_time_to_leave(now), State::backing_up);
            case State::backing_up:
                return when(room_to_back_up(now) < arrived_, State::pulling_out);
            case State::pulling_out:
                return when(is_in_lane(now), State::rejoined);
            default:
                return state_;
        }
    }

    /// Sonars at the back hear a gap's end late, when the robot has driven past the start.
    bool has_overshot(const Situation& now) const {
        const double stopping = now.speed * std::abs(now.speed) / (1.3 * size_.length);
        return now.pose.x + std::max(stopping, 0.0) > plan_->start.x + 0.1 * size_.length;
    }

    bool is_at_start(const Situation& now) const {
        return now.pose.x > plan_->start.x - arrived_ && !has_overshot(now);
    }

    bool is_at_last_arc(const Situation& now) const {
        const double lead = 0.03 * size_.length;  // covered while the steering turns
        return now.pose.y - parked_y(now) < plan_->radius * (1 - std::cos(now.pose.heading)) + lead;
    }

    bool is_aligned(const Situation& now) const {
        const double tolerance = 1 + 0.5 * shuffles_;  // it grows less fussy, so that it always finishes
        const double close_enough = std::max(0.009 * size_.length, perception_.sonars().low.front()->sigma);
        const bool is_past_rest = shuffle_direction() * (now.pose.x - plan_->rest_x) > -arrived_;
        return is_past_rest && std::abs(now.pose.y - parked_y(now)) < close_enough * tolerance &&
               std::abs(now.pose.heading) < 0.8 * degree * tolerance;
    }

    bool is_time_to_leave(const Situation& now) const {
        constexpr double parked_time = 2;  // s
        return pull_out_ && now.time - last_moved_ > parked_time;
    }

    bool is_in_lane(const Situation& now) const {
        return std::abs(now.pose.y - lane_y_) < arrived_ && std::abs(now.pose.heading) < 0.5 * degree;
    }

    Direction shuffle_direction() const { return shuffles_ % 2 == 0 ? forwards : backwards; }
    double room_to_back_up(const Situation& now) const {
        return std::min(room(now, backwards), now.pose.x - plan_->end.x);
    }

    // ---- Act ----

    Motion act(const Situation& now) const {
        const Pose& pose = now.pose;
        const double tightest = body_.wheelbase / std::tan(body_.max_steer);
        const LineFollowing cruising{1.5 * size_.length, 8 * degree, tightest};
        const LineFollowing shuffling{0.35 * size_.length, 8 * degree, tightest};
        const Pose lane{0, lane_y_, 0};
        const Pose bay{0, parked_y(now), 0};

        switch (state_) {
            case State::searching:
                return {speed_to_stop(free_road(now), search_speed_, size_),
                        follow_line(pose, lane, forwards, cruising)};
            case State::positioning_outside:
                if (has_overshot(now)) {
                    const double way_back = std::min(now.room_behind - size_.length / 2, now.pose.x - plan_->start.x);
                    return {-speed_to_stop(way_back, parking_speed_, size_),
                            follow_line(pose, lane, now.speed > 0 ? forwards : backwards, cruising)};
                }
                return {speed_to_stop(std::min(free_road(now), plan_->start.x - pose.x), search_speed_, size_),
                        follow_line(pose, lane, forwards, cruising)};
            case State::entering: {
                const Pose straight{plan_->last_arc.x, plan_->last_arc.y + parked_y(now) - plan_->end.y,
                                    plan_->last_arc.heading};
                const double to_last_arc = (straight.inverse() * pose).x + 0.043 * size_.length;
                return {
                    -speed_to_stop(std::min(to_last_arc, now.room_behind - bumper_clearance_), parking_speed_, size_),
                    follow_line(pose, straight, backwards, {0.4 * size_.length, 8 * degree, plan_->radius})};
            }
            case State::positioning_inside:
                return {
                    -speed_to_stop(std::min(room(now, backwards), pose.heading * plan_->radius), parking_speed_, size_),
                    std::max(land_on(pose, bay.y), 0.6 / tightest)};
            case State::aligning: {
                const Direction direction = shuffle_direction();
                return {direction * speed_to_stop(room(now, direction), parking_speed_ / 2, size_),
                        follow_line(pose, bay, direction, shuffling)};
            }
            case State::backing_up:
                return {-speed_to_stop(room_to_back_up(now), parking_speed_, size_),
                        follow_line(pose, bay, backwards, shuffling)};
            case State::pulling_out:
                return {speed_to_stop(now.room_ahead - bumper_clearance_, parking_speed_, size_),
                        follow_line(pose, lane, forwards, {0.4 * size_.length, plan_->last_arc.heading, tightest})};
            default:
                return {};
        }
    }

    /// Creeps while the steering is still far from where it should be, so that the arcs come out as planned.
    double pace(const Situation& now, const Motion& motion) const {
        const double wanted = std::min(std::abs(std::atan(motion.curvature * body_.wheelbase)), body_.max_steer);
        const double steering_lag = std::abs(std::copysign(wanted, motion.curvature) - now.steer);
        const double share = std::clamp(1.5 - steering_lag / (12 * degree), 0.0, 1.0);
        const double speed = std::abs(motion.speed);
        return std::copysign(std::max(share * speed, std::min(speed, creep_)), motion.speed);
    }

    simrob::Report report(const Situation& now) const {
        simrob::Report report{state_names.at(static_cast<std::size_t>(state_)), {{"gap", last_gap_length_}}};
        if (now.kerb_y) report.values.emplace_back("kerb_distance", now.pose.y + body_.min_y - *now.kerb_y);
        if (plan_ && state_ < State::aligning) {
            simrob::Drawing& drawing = report.drawings.emplace_back(simrob::Drawing{"plan", {}, true});
            for (const Pose& waypoint : plan_->path()) {
                const Pose seen = now.pose.inverse() * waypoint;
                drawing.points.push_back({seen.x, seen.y, 0.02});
            }
        }
        return report;
    }

    const SimrobRobot& body_;
    Size size_;
    double kerb_distance_;
    double search_speed_;
    double parking_speed_;
    double search_distance_;
    bool pull_out_;
    Perception perception_;

    double bumper_clearance_;  ///< kept from the cars ahead and behind
    double arrived_;           ///< this near to a place is there
    double creep_;             ///< the slowest that it cares to drive

    State state_ = State::searching;
    double lane_y_ = 0;
    std::optional<Manoeuvre> plan_;  ///< set from positioning_outside to rejoined
    int shuffles_ = 0;
    double last_moved_ = 0;
    double last_gap_length_ = 0;
};

}  // namespace
}  // namespace park

SIMROB_CONTROLLER(
    park::ParkFsa, "Finds a gap on the right and parks in it, with sonars and odometry",
    {{"kerb_distance", "length", nullptr, "From its right side to the kerb, when parked (default: 0.11 robot lengths)"},
     {"pull_out", "flag", "false", "After parking, pull out again and rejoin the lane"},
     {"search_speed", "speed", nullptr,
      "Speed in the lane, if the sonars are fast enough (default: 0.65 robot lengths a second)"},
     {"parking_speed", "speed", nullptr, "Speed while manoeuvring (default: 0.35 robot lengths a second)"},
     {"search_distance", "length", nullptr, "It gives up after this far without a gap (default: 45 robot lengths)"},
     {"kerb_height", "length", nullptr, "Tells which sonars can hear the kerb (default: 0.065 robot lengths)"}})

#include "course.hpp"

namespace navigate {
namespace {

double least_gap(const Footprint& body, const Pose& pose, const std::vector<Vec>& obstacles) {
    double least = body.width();  // more makes no difference
    for (const Vec obstacle : obstacles) {
        const Vec offset = obstacle - pose.at;
        const double reach = body.swing_radius + least;
        if (offset.dot(offset) < reach * reach) least = std::min(least, body.gap_to(pose.turn_in(offset)));
    }
    return least;
}

class Imagination {
public:
    Imagination(const Abilities& robot, const std::vector<Vec>& obstacles)
        : robot_(robot),
          body_(robot.body),
          obstacles_(obstacles),
          stride_(body_.width() / 5),
          gap_(least_gap(body_, {}, obstacles)) {}

    /// False if something is in the way. What is within the margin already blocks it only by coming closer.
    bool step(double distance, double turn, double most_speed) {
        const Pose next = pose_.after(distance, turn);
        const double gap = least_gap(body_, next, obstacles_);
        course.is_blocked = gap < robot_.margin && gap < gap_ - 1e-4 * body_.width();
        if (course.is_blocked) return false;
        const double radius = std::abs(distance) / std::max(std::abs(turn), 1e-9);
        const double roominess = std::max(std::min(gap, gap_), 0.0) / (0.6 * body_.width());
        const double speed = std::min({most_speed, robot_.speed * (0.15 + 0.85 * roominess), robot_.turn_rate * radius,
                                       std::sqrt(robot_.braking * radius)});
        course.steps.push_back({next, distance, turn, speed});
        pose_ = next;
        gap_ = gap;
        return true;
    }

    void brake(double speed) {
        for (double left = speed * speed / (2 * robot_.hard_braking); left > 0 && !course.is_too_late;
             left -= stride_) {
            course.is_too_late = !step(std::copysign(std::min(left, stride_), speed), 0, 0);
        }
    }

    void pursue(const Manoeuvre& manoeuvre, double present_speed) {
        const auto& [path, direction] = manoeuvre.leg;
        const double look_ahead =
            (manoeuvre.is_careful ? 0.55 : 1) *
            (std::max(0.7 * body_.width(), 0.4 * body_.turning_radius) + 0.25 * std::abs(present_speed));
        const double most_speed = robot_.speed * manoeuvre.pace * (direction > 0 ? 1 : 0.6);
        const bool is_slow = std::abs(present_speed) <= robot_.hard_braking * robot_.period;
        double place = path.nearest({}, 0, path.length() / 2);
        for (int count = 0; count < 70 && !path.is_empty(); ++count) {
            place = path.nearest(pose_.at, place, place + 2 * look_ahead);
            const double left = path.length() - place;
            if (left < stride_ / 20) return;
            const double aside =
                (path.at(place) - pose_.at).norm();  // from afar it merges in, and does not head straight for the line
            const Vec target = direction * pose_.to_inner(path.at(place + std::max(look_ahead, 1.8 * aside)));
            const double bearing = target.bearing();
            if (!body_.is_car() && std::abs(bearing) > (manoeuvre.is_careful ? 0.3 : 0.9)) {
                if (count == 0 && !is_slow) brake(present_speed);
                if (course.is_too_late || !step(0, std::copysign(0.15, bearing), 0)) return;
                continue;
            }
            const double tightest = body_.is_car() ? 1 / body_.turning_radius : HUGE_VAL;
            const double curvature =
                std::clamp(2 * std::sin(std::clamp(bearing, -M_PI / 2, M_PI / 2)) / target.norm(), -tightest, tightest);
            const double length = std::min({stride_, left, 0.2 / std::max(std::abs(curvature), 1e-9)});
            if (!step(direction * length, length * curvature, most_speed)) return;
        }
    }

    /// Lowers each speed to what braking allows, and then works out the times.
    void time_steps(double present_speed) {
        double later_speed = 0;
        for (auto step = course.steps.rbegin(); step != course.steps.rend(); ++step) {
            step->speed = std::min(
                step->speed, std::sqrt(later_speed * later_speed + 2 * robot_.braking * std::abs(step->distance)));
            later_speed = step->speed;
        }
        double time = 0;
        double speed = std::abs(present_speed);
        for (Course::Step& step : course.steps) {
            const double length = std::abs(step.distance);
            const double before = speed;
            const double slowest = std::sqrt(std::max(speed * speed - 2 * robot_.hard_braking * length, 0.0));
            speed = length == 0
                        ? 0
                        : std::clamp(step.speed, slowest, std::sqrt(speed * speed + 2 * robot_.acceleration * length));
            time += length == 0 ? std::abs(step.turn) / (0.7 * robot_.turn_rate)
                                : 2 * length / std::max(before + speed, 1e-3);
            step.time = time;
        }
        course.is_too_late =
            course.is_too_late || (course.is_blocked && speed * speed > 4 * robot_.hard_braking * stride_);
    }

    Course course;

private:
    const Abilities& robot_;
    const Footprint& body_;
    const std::vector<Vec>& obstacles_;
    double stride_;
    Pose pose_;
    double gap_;  ///< at `pose_`
};

}  // namespace

Abilities::Abilities(const simrob::Robot& robot, double wanted_speed)
    : body(robot.description()),
      period(robot.period()),
      speed(std::min(wanted_speed, robot.description().max_speed)),
      turn_rate(std::min({2.2, 0.4 / period, body.is_car() ? HUGE_VAL : robot.description().max_turn_rate})),
      acceleration(std::min(robot.description().max_accel, 3.5)),
      braking(0.65 * acceleration),
      hard_braking(std::min(robot.description().max_accel, 5.0)),
      margin(0.07 * body.width()) {}

Pose Course::pose_at(double time) const {
    Step before;
    for (const Step& step : steps) {
        if (step.time > time) {
            const double share = (time - before.time) / (step.time - before.time);
            return before.pose.after(share * step.distance, share * step.turn);
        }
        before = step;
    }
    return before.pose;
}

Course imagine(const Manoeuvre& manoeuvre, const Abilities& robot, double speed, const std::vector<Vec>& obstacles) {
    Imagination imagination(robot, obstacles);
    const bool must_stop_first = manoeuvre.leg.path.is_empty() || speed * manoeuvre.leg.direction < 0;
    if (must_stop_first) imagination.brake(speed);
    if (!imagination.course.is_too_late) imagination.pursue(manoeuvre, must_stop_first ? 0 : speed);
    imagination.time_steps(speed);
    return imagination.course;
}

}  // namespace navigate

#include "vital.hpp"

namespace navigate {
namespace {

/// For a course that begins by turning on the spot. It slows down before a turn that something blocks.
double spin_rate(const Course& course, const Abilities& robot) {
    const bool only_spins = std::all_of(course.steps.begin(), course.steps.end(),
                                        [](const Course::Step& step) { return step.distance == 0; });
    const double turn = course.steps.front().turn;
    const double most =
        only_spins ? static_cast<double>(course.steps.size()) * std::abs(turn) / (3 * robot.period) : HUGE_VAL;
    return std::copysign(std::min(0.85 * robot.turn_rate, most), turn);
}

}  // namespace

/// Grows with how near and how soon a mover comes. One may also hurry, or turn back at any moment.
double Vital::danger(const Course& course, const std::vector<Mover>& movers) const {
    constexpr double interval = 0.2;  // s
    constexpr int moments = 17;
    const Footprint& body = abilities_.body;
    double sum = 0;
    for (int moment = 1; moment <= moments && !movers.empty(); ++moment) {
        const double time = moment * interval;
        const Pose pose = course.pose_at(time);
        const double comfort = body.width() + 0.06 * time;
        for (const Mover& mover : movers) {
            const auto intrusion = [&](double seconds_on) {
                const double gap =
                    body.gap_to(pose.to_inner(mover.centre + seconds_on * mover.velocity)) - mover.radius;
                return std::pow(std::max(1 - gap / comfort, 0.0), 2);
            };
            const double turning_back = time < 1.7 ? 0.15 * intrusion(-0.6 * time) : 0;
            const double hurrying = intrusion(1.2 * time + 0.4);
            sum += (std::max(intrusion(time), 0.6 * hurrying) + turning_back) / (1 + 0.5 * time * time);
        }
    }
    return 10 * interval * sum;
}

/// About 1 for full speed along the stretch.
double Vital::progress(const Course& course, const Intent& intent) const {
    constexpr double time = 2;  // s
    const Pose pose = course.pose_at(time);
    const double most = time * abilities_.speed;
    if (intent.roams) {
        const Vec end = course.pose_at(HUGE_VAL).at;
        const bool reverses = !course.steps.empty() && course.steps.back().distance < 0;
        return (reverses ? 0.2 : 1) * (0.5 * pose.at.norm() / most + end.norm() / (5 * abilities_.body.width()));
    }
    const Path& path = intent.stretch.path;
    const auto gain_at = [&](Vec point) {
        const double place = path.nearest(point, 0, path.length());
        return place - 0.6 * (path.at(place) - point).norm();
    };
    // What it would reach later counts too, or it would rush into a corner rather than wind through a gap.
    return (0.7 * gain_at(pose.at) + 0.3 * gain_at(course.pose_at(2 * time).at)) / most;
}

/// The first is to go on with the last choice.
Proposals Vital::propose(const Intent& intent, const Pose& odometry, const Course& as_asked) const {
    const bool is_blocked = as_asked.is_blocked && (as_asked.steps.size() < 8 || as_asked.steps.back().time < 2);
    if (!is_blocked && !is_threatened_ && !intent.roams) return {};

    Proposals proposals{manoeuvre_};
    std::vector<Vec> points = manoeuvre_.leg.path.points();
    for (Vec& point : points) {
        point = odometry.to_inner(chosen_at_.to_outer(point));
    }
    proposals.front().leg.path = Path(points);

    if (!intent.stretch.path.is_empty()) {
        if (as_asked.is_blocked) squeeze(intent, abilities_.body, proposals);
        swerve(intent, abilities_.body, proposals);
    }
    if (is_threatened_) give_way(intent, proposals);
    if (is_threatened_ || intent.roams) scatter(is_threatened_ ? "dodge" : "wander", abilities_.body, proposals);
    return proposals;
}

simrob::Command Vital::act(const Intent& intent, const std::vector<Vec>& obstacles, const Perception& now) {
    Manoeuvre winner = follow(intent);
    course_ = imagine(winner, abilities_, speed_, obstacles);
    is_threatened_ = danger(course_, now.movers) > 0.03;

    // The arbiter. It leans towards what was asked for, and more towards its last choice, since to waver is to stand.
    const auto merit = [&](const Course& course) {
        return progress(course, intent) - danger(course, now.movers) - (course.is_too_late ? 5 : 0);
    };
    const Proposals proposals = propose(intent, now.odometry, course_);
    double best = proposals.empty() ? 0 : merit(course_) + 0.03;
    for (const Manoeuvre& proposal : proposals) {
        Course course = imagine(proposal, abilities_, speed_, obstacles);
        double its_merit = merit(course);
        if (&proposal == &proposals.front() && !course.steps.empty()) its_merit += 0.05 + 0.1 * std::abs(its_merit);
        if (its_merit <= best) continue;
        best = its_merit;
        course_ = std::move(course);
        winner = proposal;
    }
    manoeuvre_ = winner;
    chosen_at_ = now.odometry;
    return command_for(course_);
}

simrob::Command Vital::command_for(const Course& course) {
    const SimrobRobot& body = robot_.description();
    const double period = abilities_.period;
    const Course::Step first = course.steps.empty() ? Course::Step() : course.steps.front();

    // The command holds for a period, so it must also suit the steps that it reaches by then.
    double speed = first.speed;
    double distance = 0;
    double turn = 0;
    for (const Course::Step& step : course.steps) {
        if (step.distance * first.distance <= 0 || std::abs(distance) > std::abs(speed_) * period) break;
        speed = std::min(speed, step.speed);
        distance += step.distance;
        turn += step.turn;
    }
    const double curvature = distance != 0 ? turn / distance : 0;
    if (!course.steps.empty()) speed = std::min(speed, course.steps.back().pose.at.norm() / (2 * period));

    const double steer = distance != 0 && speed > 0 ? std::atan(curvature * body.wheelbase) : steer_;
    if (robot_.steers()) {
        // It waits for the steering, or the arc would not be the one that was imagined.
        steer_ += std::clamp(steer - steer_, -body.max_steer_rate * period, body.max_steer_rate * period);
        speed *= std::clamp(1.3 - 2.5 * std::abs(steer - steer_) / body.max_steer, 0.05, 1.0);
    }
    const double wanted = std::copysign(speed, first.distance);
    const bool spins = first.distance == 0 && first.turn != 0;
    const double change = wanted - speed_;
    const double most_change =
        period * (wanted * speed_ < speed_ * speed_ ? abilities_.hard_braking : abilities_.acceleration);
    const double most_turn_change = 2 * period * abilities_.hard_braking / body.track;
    const double turn_change = spins
                                   ? spin_rate(course, abilities_) - turn_rate_
                                   : (speed_ + std::clamp(change, -most_change, most_change)) * curvature - turn_rate_;
    // Speeding up and turning draw on the same two motors.
    const double turning_share = robot_.steers() ? 0 : std::min(std::abs(turn_change) / most_turn_change, 1.0);
    const double allowed = most_change * (change * speed_ < 0 ? 1 : 1 - 0.7 * turning_share);
    speed_ += std::clamp(change, -allowed, allowed);
    turn_rate_ += std::clamp(turn_change, -most_turn_change, most_turn_change);
    return robot_.steers() ? simrob::steer(speed_, steer) : simrob::turn(speed_, turn_rate_);
}

}  // namespace navigate

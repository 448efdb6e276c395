#include <simrob/navigation/arc_follower.hpp>

namespace simrob::navigation {

ArcFollower::ArcFollower(const Robot& robot, double speed, double cornering, double steer)
    : robot_(robot.description()),
      body_(robot_),
      period_(robot.period()),
      top_speed_(std::min({speed, 0.9 * robot_.max_speed, 0.15 * body_.width() / period_})),
      cornering_(cornering),
      acceleration_(std::min(0.7 * robot_.max_accel, 0.7)),
      steer_(steer) {}

double ArcFollower::travel_of(const Arc& arc) const {
    return arc.distance == 0 ? body_.swing_radius * std::abs(arc.turn) : std::abs(arc.distance);
}

void ArcFollower::follow(const Pose& start, const Arcs& arcs) {
    steps_.clear();
    Pose pose = start;
    for (const Arc& arc : arcs) {
        if (travel_of(arc) > 1e-4 * body_.width()) steps_.push_back({pose, arc});
        pose = arc.end_from(pose);
    }
    begin_leg();
}

void ArcFollower::skip_leg() {
    steps_.erase(steps_.begin(), steps_.begin() + static_cast<std::ptrdiff_t>(places_.size() - 1));
    begin_leg();
}

double ArcFollower::left_of_leg() const {
    return is_done() ? 0 : places_.back() - place_;
}

void ArcFollower::begin_leg() {
    index_ = 0;
    place_ = 0;
    places_ = {0};
    junctions_.clear();
    for (const auto& [start, arc] : steps_) {
        const Arc& first = steps_.front().arc;
        if (arc.direction() != first.direction() || (arc.distance == 0 && arc.turn * first.turn < 0)) break;
        places_.push_back(places_.back() + travel_of(arc));
    }
    for (std::size_t i = 1; i + 1 < places_.size() && body_.is_car(); ++i) {
        const Arc& before = steps_[i - 1].arc;
        const Arc& after = steps_[i].arc;
        const double change = after.curvature() - before.curvature();
        const double swing =
            std::atan(after.curvature() * robot_.wheelbase) - std::atan(before.curvature() * robot_.wheelbase);
        if (std::abs(swing) < 1e-6) continue;
        // In the middle of the zone the heading is off by change * zone / 8, which swings the far corners.
        const double allowed = std::max(0.3 * std::min(before.margin, after.margin), 0.002 * body_.width());
        const double time = std::abs(swing) / (0.9 * robot_.max_steer_rate);
        const double zone = std::min({8 * allowed / (std::abs(change) * body_.swing_radius), top_speed_ * time,
                                      2 * places_[i], 2 * (places_.back() - places_[i])});
        junctions_.push_back({places_[i], change, zone, zone / time});
    }
}

Pose ArcFollower::reference() const {
    const auto& [start, arc] = steps_[index_];
    return arc.part((place_ - places_[index_]) / travel_of(arc)).end_from(start);
}

void ArcFollower::keep_up(const Pose& pose) {
    for (int round = 0; round < 3; ++round) {
        const Arc& arc = steps_[index_].arc;
        const Pose error = reference().to_inner(pose);
        place_ += arc.distance != 0 ? arc.direction() * error.at.x
                                    : std::copysign(body_.swing_radius, arc.turn) * error.yaw();
        while (index_ + 2 < places_.size() && place_ > places_[index_ + 1]) {
            ++index_;
        }
    }
}

std::vector<ArcFollower::Step> ArcFollower::ahead(double travel) const {
    std::vector<Step> rest;
    for (std::size_t i = index_; i < steps_.size() && travel > 0; ++i) {
        const Arc& arc = steps_[i].arc;
        const double length = std::min(i == index_ ? places_[i + 1] - place_ : travel_of(arc), travel);
        if (length <= 0) continue;
        rest.push_back({i == index_ ? reference() : steps_[i].start, arc.part(length / travel_of(arc))});
        travel -= length;
    }
    return rest;
}

double ArcFollower::speed_limit(double free) const {
    // The speed from which it can slow to `speed` in `distance`, if it begins a step late.
    const auto approach = [&](double speed, double distance) {
        return std::sqrt(speed * speed + 1.6 * acceleration_ * std::max(distance - speed_ * period_, 0.0));
    };
    const double left = std::max(std::min(left_of_leg(), free), 0.0);
    double limit = std::min({top_speed_, std::sqrt(1.2 * acceleration_ * left), left / (2 * period_)});
    for (std::size_t i = index_; i + 1 < places_.size(); ++i) {
        const Arc& arc = steps_[i].arc;
        const double for_margin = 0.2 + 4 * arc.margin;
        const double for_turn = arc.distance == 0 ? body_.swing_radius * std::min(0.8 * robot_.max_turn_rate, 1.0)
                                                  : std::sqrt(cornering_ / std::max(std::abs(arc.curvature()), 1e-9));
        limit = std::min(limit, approach(std::min(for_margin, for_turn), places_[i] - place_));
    }
    for (const Junction& junction : junctions_) {
        if (place_ < junction.place + junction.zone / 2)
            limit = std::min(limit, approach(junction.speed, junction.place - junction.zone / 2 - place_));
    }
    return limit;
}

/// The path's own, and a correction that takes out an error without overshooting.
double ArcFollower::curvature_for(const Pose& pose) const {
    const Arc& first = steps_.front().arc;
    const double soon = place_ + 0.7 * speed_ * period_;
    double curvature = first.curvature();
    double expected = 0;  // the error of heading that the zones cause
    for (const Junction& junction : junctions_) {
        curvature += junction.change * std::clamp((soon - junction.place) / junction.zone + 0.5, 0.0, 1.0);
        const double inside = std::max(junction.zone / 2 - std::abs(place_ - junction.place), 0.0);
        expected += junction.change * inside * inside / (2 * junction.zone);
    }
    const Pose error = reference().to_inner(pose);
    const double steering_time = body_.is_car() ? 0.3 * robot_.max_steer / robot_.max_steer_rate : 0;
    const double settling =  // m
        std::max(0.4 * body_.width(), 0.25 * body_.turning_radius) + speed_ * (steering_time + period_);
    return curvature - error.at.y / (settling * settling) - 2 * (first.direction() * error.yaw() - expected) / settling;
}

Command ArcFollower::drive(const Pose& pose, double free) {
    if (is_done()) return brake();
    keep_up(pose);
    if (left_of_leg() < 0.001 * body_.width()) {
        Command stop = brake();
        if (is_at_rest()) skip_leg();
        return stop;
    }
    const Arc& arc = steps_[index_].arc;
    double wanted = speed_limit(free);
    double curvature = arc.distance == 0 ? 0 : curvature_for(pose);
    if (body_.is_car()) {
        const double steer = std::clamp(std::atan(curvature * robot_.wheelbase), -robot_.max_steer, robot_.max_steer);
        steer_ += std::clamp(steer - steer_, -robot_.max_steer_rate * period_, robot_.max_steer_rate * period_);
        // It waits for steering that lags. The more room there is, the less exact it has to be.
        const double lag = std::abs(steer - steer_) / robot_.max_steer;
        wanted *= std::clamp(1.2 - lag / (0.05 + 0.6 * arc.margin / body_.width()), 0.0, 1.0);
        curvature = 0;
    }
    motion_ = arc.distance == 0 ? Arc{0, std::copysign(1 / body_.swing_radius, arc.turn)}
                                : Arc{1, curvature}.part(arc.direction());
    speed_ = std::clamp(wanted, speed_ - robot_.max_accel * period_, speed_ + acceleration_ * period_);
    return command();
}

Command ArcFollower::brake() {
    speed_ = std::max(speed_ - std::min(robot_.max_accel, 3.0) * period_, 0.0);
    return command();
}

Command ArcFollower::command() const {
    const Arc each_second = motion_.part(speed_);
    return body_.is_car() ? steer(each_second.distance, steer_) : turn(each_second.distance, each_second.turn);
}

}  // namespace simrob::navigation

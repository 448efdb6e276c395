#include "functional.hpp"

#include <array>

namespace navigate {

void Functional::adopt(const std::vector<Leg>& plan) {
    legs_.assign(plan.begin(), plan.end());
    place_ = 0;
}

std::vector<Leg> Functional::rest_of_plan() const {
    std::vector<Leg> rest(legs_.begin(), legs_.end());
    if (!rest.empty()) {
        Path& path = rest.front().path;
        path = Path(path.sample(place_, path.length(), abilities_.body.width() / 5));
    }
    return rest;
}

const char* Functional::state_name() const {
    constexpr std::array names{"idle", "following", "backing_off", "looking_around"};
    return names.at(static_cast<std::size_t>(state_));
}

void Functional::enter(State state, const Perception& now) {
    state_ = state;
    entered_at_ = now.time;
    anchor_ = now.odometry;
    impatience_ = 0;
}

/// Moves its place along the plan, and drops a plan that the robot has left.
void Functional::keep_up(const Pose& pose, double speed) {
    const double width = abilities_.body.width();
    const Path& path = legs_.front().path;
    place_ = path.nearest(pose.at, place_, place_ + 2 * width + std::abs(speed) * abilities_.period);
    if ((path.at(place_) - pose.at).norm() > (abilities_.body.is_car() ? 0.5 : 1.5) * width) {
        legs_.clear();
    } else if (place_ > path.length() - 0.05 * width) {
        legs_.pop_front();
        place_ = 0;
    }
}

bool Functional::is_stuck(const Perception& now, bool is_threatened) {
    constexpr double patience = 2.5;  // s
    if ((now.odometry.at - anchor_.at).norm() > std::min(0.5 * abilities_.body.width(), 0.2 * abilities_.speed)) {
        anchor_ = now.odometry;
        impatience_ = 0;
    }
    impatience_ += abilities_.period * (is_threatened ? 0.2 : 1);
    return impatience_ > patience + (abilities_.body.is_car() ? 1 : 1 / abilities_.turn_rate);
}

Intent Functional::act(const Perception& now, const Pose& pose, double speed, bool is_threatened) {
    const double width = abilities_.body.width();
    const double elapsed = now.time - entered_at_;
    if (state_ == State::backing_off) {
        const Vec back{-0.7 * stuck_direction_ * width, 0};
        const Path way({now.odometry.to_inner(anchor_.at), now.odometry.to_inner(anchor_.to_outer(back))});
        if (elapsed < 2 && way.nearest({}, 0, way.length()) < 0.9 * way.length()) return {{way, -stuck_direction_}};
        enter(recoveries_here_ > 1 ? State::looking_around : State::idle, now);
    }
    if (state_ == State::looking_around) {
        if (now.time < entered_at_ + 2) return {{}, true};
        enter(State::idle, now);
    }

    if (!legs_.empty()) keep_up(pose, speed);
    if (legs_.empty()) {
        state_ = State::idle;
        return {};
    }
    state_ = State::following;
    const auto& [path, direction] = legs_.front();
    if (is_stuck(now, is_threatened)) {
        recoveries_here_ = (now.odometry.at - last_stuck_at_).norm() < 2 * width ? recoveries_here_ + 1 : 1;
        last_stuck_at_ = now.odometry.at;
        stuck_direction_ = direction;
        if (recoveries_here_ > 2) dead_end_ = path.at(place_ + abilities_.body.swing_radius + 0.3 * width);
        legs_.clear();
        enter(State::backing_off, now);
        return {};
    }
    const double reach = std::clamp(3 * abilities_.speed, 3 * width, 10 * width);
    std::vector<Vec> stretch = path.sample(place_, std::min(place_ + reach, path.length()), width / 5);
    for (Vec& point : stretch) {
        point = pose.to_inner(point);
    }
    return {{Path(stretch), direction}};
}

}  // namespace navigate

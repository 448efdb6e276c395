#include "apps/viewer/playback.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace simrob::host::viewer {
namespace {

constexpr double time_tolerance = 1e-9;  // s; sums of frame times miss a tick by rounding

/// As when a car leaves the world by one lane, and comes back by another.
bool is_jump(const Vec3& before, const Vec3& after) {
    constexpr double farthest = 10;  // m in one tick
    return (after - before).norm() > farthest;
}

void blend_poses(const std::vector<Pose>& before, const std::vector<Pose>& after, double fraction,
                 std::vector<Pose>& result) {
    for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
        if (is_jump(before[i].position, after[i].position)) continue;
        const Eigen::Quaterniond from(before[i].rotation);
        result[i].rotation = from.slerp(fraction, Eigen::Quaterniond(after[i].rotation)).toRotationMatrix();
        result[i].position = before[i].position + fraction * (after[i].position - before[i].position);
    }
}

void blend_people(const std::vector<PersonState>& before, const std::vector<PersonState>& after, double fraction,
                  std::vector<PersonState>& result) {
    for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
        if (is_jump(before[i].position, after[i].position)) continue;
        result[i].position = before[i].position + fraction * (after[i].position - before[i].position);
        result[i].yaw = before[i].yaw + fraction * wrap_angle(after[i].yaw - before[i].yaw);
        result[i].distance = std::lerp(before[i].distance, after[i].distance, fraction);
    }
}

void copy_decisions(const Snapshot& from, Snapshot& to) {
    for (std::size_t i = 0; i < std::min(from.robots.size(), to.robots.size()); ++i) {
        to.robots[i].command = from.robots[i].command;
        to.robots[i].actuations = from.robots[i].actuations;
        to.robots[i].report = from.robots[i].report;
    }
}

}  // namespace

Moment blend(const Snapshot& before, const Snapshot& after, double fraction) {
    Moment moment{fraction < 0.5 ? before : after};
    Snapshot& result = moment.snapshot;
    for (const RobotSnapshot& robot : result.robots) {
        moment.reported_from.push_back(robot.links.front());
    }
    result.time = std::lerp(before.time, after.time, fraction);
    blend_poses(before.objects, after.objects, fraction, result.objects);
    for (std::size_t i = 0; i < result.robots.size(); ++i) {
        blend_poses(before.robots[i].links, after.robots[i].links, fraction, result.robots[i].links);
    }
    blend_people(before.population.people, after.population.people, fraction, result.population.people);
    return moment;
}

Playback::Playback(PlaybackSource& source, Observer observer, std::size_t memory)
    : source_(source), observer_(std::move(observer)), ticks_(decides_late() ? memory : 0) {
    jump();
}

void Playback::jump() {
    ticks_.keep_last(0);
    ticks_.add(source_.snapshot());
    ticks_behind_ = 0;
    time_ = latest().time;
}

void Playback::refresh() {
    if (is_in_past()) return jump();
    ticks_.keep_last(2);
    const Snapshot now = source_.snapshot();
    for (std::size_t i = 0; i < ticks_.size(); ++i) {
        const double time = ticks_[i].time;
        ticks_[i] = now;
        ticks_[i].time = time;
    }
}

void Playback::rewind(double time) {
    ticks_behind_ = ticks_.size() - 1 - ticks_.index_at(time + time_tolerance);
    time_ = latest().time;
}

void Playback::play(double elapsed, const std::function<bool()>& out_of_time) {
    if (paused_ || ending()) return;
    if (is_live() || std::isinf(speed())) {
        run_at_full_speed([&] { return is_live() || out_of_time(); });
        return;
    }
    const double wanted = time_ + elapsed * speed();
    while (latest().time < wanted - time_tolerance && has_next_tick()) {
        tick();
        if (out_of_time()) break;
    }
    time_ = std::min(wanted, latest().time);
}

void Playback::run_at_full_speed(const std::function<bool()>& out_of_time) {
    while (has_next_tick()) {
        tick();
        if (out_of_time()) break;
    }
    time_ = latest().time;
}

void Playback::toggle_pause() {
    source_.stop();
    paused_ = !paused_ && !is_live();
}

void Playback::step() {
    if (is_live()) return;
    paused_ = true;
    if (shows_latest() && has_next_tick()) tick();
    time_ = latest().time;
}

void Playback::faster() {
    if (speed_ < speeds.back()) speed_ = *std::ranges::upper_bound(speeds, speed_);
}

void Playback::slower() {
    if (speed_ > speeds.front()) speed_ = *std::prev(std::ranges::lower_bound(speeds, speed_));
}

Moment Playback::moment() const {
    if (shows_latest()) return blend(latest(), latest(), 1);
    return blend(previous(), latest(), (time_ - previous().time) / (latest().time - previous().time));
}

std::optional<Ending> Playback::ending() const {
    return shows_latest() && !is_in_past() ? source_.ending() : std::nullopt;
}

bool Playback::shows_earlier_decisions() const {
    return decides_late() && !is_in_past() && ticks_.size() > 1 && time_ >= (previous().time + latest().time) / 2;
}

void Playback::tick() {
    if (is_in_past()) {
        --ticks_behind_;
    } else {
        const Revisions before = source_.revisions();
        source_.advance();
        Snapshot next = source_.snapshot();
        if (decides_late()) copy_decisions(next, ticks_[latest_index()]);
        ticks_.add(std::move(next));
        if (source_.revisions() != before) {
            ticks_.keep_last(2);
            ticks_[0].objects = latest().objects;
        }
    }
    if (observer_) observer_(latest());
}

bool Playback::shows_latest() const {
    return time_ >= latest().time - time_tolerance;
}

}  // namespace simrob::host::viewer

#include "perception.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace park {
namespace {

/// The least distance that a group of sonars hears, counted from a bumper at this x.
double room_beyond(double bumper_x, const std::vector<Sonar>& group, const simrob::Sensors& sensors) {
    double room = std::numeric_limits<double>::infinity();
    for (const Sonar& sonar : group) {
        room = std::min(room, sensors[sonar.index].range() - std::abs(bumper_x - sonar.mount.x));
    }
    return room;
}

}  // namespace

Perception::Perception(const SimrobRobot& robot, double kerb_height)
    : robot_(robot), sonars_(robot, kerb_height), filter_(robot), samples_used_(robot.sensor_count) {}

const Situation& Perception::update(const simrob::Sensors& sensors) {
    const simrob::Odometry odometry = sensors.odometry();
    const Pose odometry_now{odometry.x, odometry.y, odometry.yaw};
    filter_.move(std::exchange(odometry_, odometry_now).inverse() * odometry_now);
    situation_.time = sensors["odometry"].time();

    for (const Sonar& sonar : sonars_.right) {
        const simrob::Reading reading = sensors[sonar.index];
        const bool is_new = std::exchange(samples_used_[sonar.index], reading.count()) != reading.count();
        if (is_new && !std::isnan(reading[0])) listen(sonar, reading, odometry, situation_.time);
    }
    place_echoes();
    if (const auto kerb_y = kerb_known_ ? std::nullopt : find_kerb(situation_.echoes, sonars_)) {
        constexpr double cars_askew = 1 * degree;
        filter_.switch_line(*kerb_y, cars_askew);
        kerb_known_ = true;
    }

    situation_.pose = filter_.pose();
    situation_.speed = odometry.speed;
    if (odometry.speed != 0) situation_.steer = std::atan(robot_.wheelbase * odometry.turn_rate / odometry.speed);
    situation_.room_ahead = room_beyond(robot_.max_x, sonars_.front, sensors);
    situation_.room_behind = room_beyond(robot_.min_x, sonars_.rear, sensors);
    if (kerb_known_) situation_.kerb_y = filter_.line_y();
    return situation_;
}

void Perception::listen(const Sonar& sonar, const simrob::Reading& reading, const simrob::Odometry& odometry,
                        double odometry_time) {
    const double lag = odometry_time - reading.time();
    const Pose mount = Pose{-odometry.speed * lag, 0, -odometry.turn_rate * lag} * sonar.mount;
    const double range = std::max(reading[0], reading.range());  // infinite without an echo

    if (sonar.hears_kerb && std::isfinite(range) && !filter_.hear(sonar, mount, range) && !kerb_known_) {
        const bool leads = &sonar == &*std::ranges::find_if(sonars_.right, &Sonar::hears_kerb);
        if (leads) filter_.switch_line((filter_.pose() * mount).y - range, 0);
    }

    // A standing robot would only fill the memory with the same echo.
    constexpr double least_spacing = 0.02;  // m
    const Pose from = odometry_ * mount;
    const auto last =
        std::find_if(memory_.rbegin(), memory_.rend(), [&](const Echo& echo) { return echo.sonar == &sonar; });
    const bool has_moved =
        last == memory_.rend() || std::hypot(last->from.x - from.x, last->from.y - from.y) > least_spacing;
    const bool looks_across = std::abs((filter_.pose() * mount).heading + 90 * degree) < sonar.half_cone;
    if (has_moved && looks_across) memory_.push_back({&sonar, from, range});
}

void Perception::place_echoes() {
    const Pose odometry_to_street = filter_.pose() * odometry_.inverse();
    const double memory_length = 7 * (robot_.max_x - robot_.min_x);
    while (!memory_.empty() && (odometry_to_street * memory_.front().from).x < filter_.pose().x - memory_length) {
        memory_.pop_front();
    }
    situation_.echoes.assign(memory_.begin(), memory_.end());
    for (Echo& echo : situation_.echoes) {
        echo.from = odometry_to_street * echo.from;
    }
    std::ranges::stable_sort(situation_.echoes, {}, [](const Echo& echo) { return echo.from.x; });
}

}  // namespace park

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
    : robot_(robot), size_(robot), sonars_(robot, kerb_height), filter_(robot) {
    for (const Sonar& sonar : sonars_.right) {
        listeners_.push_back({&sonar, EdgeSieve(size_)});
    }
}

double Perception::fastest_survey() const {
    const double widest_spacing = 0.11 * size_.length;
    return widest_spacing * sonars_.slowest_rate;
}

const Situation& Perception::update(const simrob::Sensors& sensors) {
    const simrob::Odometry odometry = sensors.odometry();
    const Pose odometry_now{odometry.x, odometry.y, odometry.yaw};
    const Pose step = std::exchange(odometry_, odometry_now).inverse() * odometry_now;
    filter_.move(step);
    travelled_ += std::abs(step.x);
    situation_.time = sensors["odometry"].time();

    for (Listener& listener : listeners_) {
        listen(listener, sensors[listener.sonar->index], odometry);
        while (const std::optional<Echo> echo = listener.sieve.take(travelled_)) {
            correct_pose(*echo);
        }
    }
    place_echoes();
    if (const auto kerb_y = kerb_known_ ? std::nullopt : find_kerb(situation_.echoes, sonars_, size_)) {
        constexpr double cars_askew = 1 * degree;
        filter_.switch_line(*kerb_y, cars_askew);
        kerb_known_ = true;
    }

    // Over a link the odometry is a little old, and the robot has driven on since.
    const double age = sensors.time() - situation_.time;
    situation_.pose = filter_.pose() * Pose{odometry.speed * age, 0, odometry.turn_rate * age};
    situation_.speed = odometry.speed;
    if (odometry.speed != 0) situation_.steer = std::atan(robot_.wheelbase * odometry.turn_rate / odometry.speed);
    situation_.room_ahead = room_beyond(robot_.max_x, sonars_.front, sensors);
    situation_.room_behind = room_beyond(robot_.min_x, sonars_.rear, sensors);
    if (kerb_known_) situation_.kerb_y = filter_.line_y();
    situation_.farthest_lane_y = farthest_lane_y();
    return situation_;
}

double Perception::farthest_lane_y() const {
    const double spare_range = 0.17 * size_.length;
    // Until the kerb is heard, the line is a car that may stand this far out.
    const double car_reach = 0.935 * size_.length;
    const Sonar& sonar = *std::ranges::find_if(sonars_.right, &Sonar::hears_kerb);
    return filter_.line_y() - (kerb_known_ ? 0 : car_reach) + sonar.max_range - spare_range - sonar.mount.y;
}

void Perception::listen(Listener& listener, const simrob::Reading& reading, const simrob::Odometry& odometry) {
    // A standing robot would only fill the memory with the same echo.
    const double least_spacing = 0.004 * size_.length;
    const bool is_new = std::exchange(listener.samples_used, reading.count()) != reading.count();
    if (!is_new || std::isnan(reading[0]) || travelled_ - listener.last_travelled < least_spacing) return;
    listener.last_travelled = travelled_;

    const Sonar& sonar = *listener.sonar;
    const double lag = situation_.time - reading.time();
    const Pose mount = Pose{-odometry.speed * lag, 0, -odometry.turn_rate * lag} * sonar.mount;
    const Echo echo{&sonar, odometry_ * mount, std::max(reading[0], reading.range())};
    if (sonar.hears_kerb) listener.sieve.add(echo, travelled_);
    const bool looks_across = std::abs((filter_.pose() * mount).heading + 90 * degree) < sonar.half_cone;
    if (looks_across) memory_.push_back(echo);
}

void Perception::correct_pose(const Echo& echo) {
    const Pose mount = odometry_.inverse() * echo.from;
    if (filter_.hear(*echo.sonar, mount, echo.range) || kerb_known_) return;
    const bool leads = echo.sonar == &*std::ranges::find_if(sonars_.right, &Sonar::hears_kerb);
    if (leads) filter_.switch_line((filter_.pose() * mount).y - echo.range, 0);
}

void Perception::place_echoes() {
    const Pose odometry_to_street = filter_.pose() * odometry_.inverse();
    const double memory_length = 7 * size_.length;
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

#include "perception.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace park {

Perception::Perception(const SimrobRobot& robot, double kerb_height)
    : robot_(robot), size_(robot), sonars_(robot, kerb_height), filter_(robot) {
    for (const Sonar& sonar : sonars_.all) {
        listeners_.push_back({&sonar, EdgeSieve(size_)});
    }
}

double Perception::fastest_survey() const {
    const double widest_spacing = 0.11 * size_.length;
    return widest_spacing * sonars_.low.front()->rate;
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
    situation_.room_ahead = room_heard_by(sonars_.front, sensors);
    situation_.room_behind = room_heard_by(sonars_.rear, sensors);
    if (kerb_known_) situation_.kerb_y = filter_.line_y();
    situation_.lane_y = lane_y();
    return situation_;
}

double Perception::room_heard_by(const std::vector<Guard>& guards, const simrob::Sensors& sensors) const {
    double room = HUGE_VAL;
    for (const Guard& guard : guards) {
        const double range = sensors[guard.sonar->index].range();
        if (range >= guard.reach || (kerb_known_ && could_be_kerb(*guard.sonar, range))) continue;
        room = std::min(room, guard.room(range));
    }
    return room;
}

bool Perception::could_be_kerb(const Sonar& sonar, double range) const {
    const Pose mount = situation_.pose * sonar.mount;
    const double nearer = 0.04 * size_.length;
    const double across = std::max(mount.y - filter_.line_y(), 0.0);
    return range > sonar.range_to_kerb(off_square(mount.heading), across, 2 * Sonar::rocking) - nearer;
}

double Perception::lane_y() const {
    double outermost = -HUGE_VAL;
    for (const Echo& echo : situation_.echoes) {
        outermost = std::max(outermost, echo.y());
    }
    const double clear_of_cars = outermost + 0.195 * size_.length - robot_.min_y;
    if (!kerb_known_ && std::isinf(outermost)) return 0;

    // Until the kerb is heard, it is a narrow or a wide car's width behind the outermost thing.
    const Sonar& sonar = *sonars_.low.front();
    const double nearest_kerb_y = kerb_known_ ? filter_.line_y() : outermost - 0.65 * size_.length;
    const double farthest_kerb_y = kerb_known_ ? filter_.line_y() : outermost - 0.935 * size_.length;
    const double spare = 0.17 * size_.length;
    const double near_enough = farthest_kerb_y + sonar.farthest_kerb - spare - sonar.mount.y;
    const double far_enough = nearest_kerb_y + sonar.nearest_kerb + spare / 2 - sonar.mount.y;
    return std::max({std::min(0.0, near_enough), far_enough, clear_of_cars});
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
    const double range = reading.range() < sonar.max_range ? reading.range() : HUGE_VAL;
    const Pose in_street = filter_.pose() * mount;
    const Echo echo(sonar, odometry_ * mount, in_street.heading, range);
    listener.sieve.add(echo, in_street.y - echo.across_if_kerb, travelled_);
    const bool is_on_right = std::ranges::count(sonars_.right, &sonar) > 0;
    if (is_on_right && std::abs(echo.slant) <= sonar.steepest_slant) memory_.push_back(echo);
}

void Perception::correct_pose(const Echo& echo) {
    const Pose mount = odometry_.inverse() * echo.from;
    if (!kerb_known_ && std::ranges::count(sonars_.low, echo.sonar) == 0) return;
    if (filter_.hear(*echo.sonar, mount, echo.range, kerb_known_) || kerb_known_) return;
    if (echo.sonar == sonars_.low.front()) filter_.switch_line((filter_.pose() * mount).y - echo.across, 0);
}

void Perception::place_echoes() {
    const Pose odometry_to_street = filter_.pose() * odometry_.inverse();
    const double memory_length = 8 * size_.length;
    while (!memory_.empty() && (odometry_to_street * memory_.front().from).x < filter_.pose().x - memory_length) {
        memory_.pop_front();
    }
    situation_.echoes.assign(memory_.begin(), memory_.end());
    for (Echo& echo : situation_.echoes) {
        echo.from = odometry_to_street * echo.from;
    }
    std::ranges::stable_sort(situation_.echoes, {}, &Echo::x);
}

}  // namespace park

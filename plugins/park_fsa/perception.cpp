#include "perception.hpp"

#include <algorithm>
#include <utility>

namespace park {

Perception::Perception(const SimrobRobot& robot, double kerb_height, double bay_angle)
    : robot_(robot),
      size_(robot),
      is_at_kerb_(bay_angle == 0),
      tilt_(is_at_kerb_ ? 0 : 90 * degree - bay_angle),
      sonars_(robot, kerb_height, is_at_kerb_),
      noise_(robot),
      localiser_(robot, sonars_, tilt_),
      roadside_(robot, sonars_) {
    for (const Sonar& sonar : sonars_.all) {
        listeners_.push_back({&sonar});
    }
}

double Perception::fastest_survey() const {
    const double widest_spacing = 0.11 * size_.length;
    return widest_spacing * (sonars_.low.empty() ? sonars_.right : sonars_.low).front()->rate;
}

const Situation& Perception::update(const simrob::Sensors& sensors) {
    const simrob::Odometry odometry = sensors.odometry();
    const Pose odometry_now{odometry.x, odometry.y, odometry.yaw};
    const Pose step = std::exchange(odometry_, odometry_now).inverse() * odometry_now;
    localiser_.move(step, noise_.factor());  // where the sonars are worse than stated, it trusts the wheels less too
    travelled_ += std::abs(step.x);
    situation_.time = sensors["odometry"].time();

    for (Listener& listener : listeners_) {
        listen(listener, sensors[listener.sonar->index], odometry);
    }
    situation_.sigma = noise_.factor() * sonars_.right.front()->sigma;
    if (is_at_kerb_ && !situation_.gap) look_for_kerb();

    // Over a link the odometry is a little old, and the robot has driven on since.
    const double age = sensors.time() - situation_.time;
    situation_.pose = localiser_.pose() * Pose{odometry.speed * age, 0, odometry.turn_rate * age};
    situation_.speed = odometry.speed;
    situation_.steer.reset();
    if (odometry.speed != 0) situation_.steer = std::atan(robot_.wheelbase * odometry.turn_rate / odometry.speed);
    situation_.room_ahead = room_heard_by(sonars_.front, sensors);
    situation_.room_behind = room_heard_by(sonars_.rear, sensors);
    situation_.kerb_y = localiser_.kerb_y();
    situation_.gap = localiser_.gap();
    return situation_;
}

void Perception::look_for_kerb() {
    const std::optional<double> found = roadside_.find_kerb(situation_.sigma);
    if (!found) return;
    // After a long way without it, the kerb may lie too far from where it is expected for its echoes to be used.
    const double shift = std::abs(*found - localiser_.kerb_y().value_or(*found));
    const bool has_drifted = shift > 0.05 * size_.length + 2 * situation_.sigma && shift < 0.35 * size_.length;
    if (!localiser_.kerb_y() || has_drifted) localiser_.mark_kerb(*found, 0.02 * size_.length + situation_.sigma);
}

std::vector<Gap> Perception::gaps() const {
    return is_at_kerb_ ? roadside_.find_gaps(situation_.kerb_y, situation_.sigma)
                       : roadside_.find_bays(tilt_, situation_.sigma);
}

void Perception::choose(const Gap& gap) {
    localiser_.mark_gap(gap, 0.02 * size_.length + situation_.sigma);
    situation_.gap = localiser_.gap();
}

void Perception::forget_gap() {
    localiser_.forget_gap();
    situation_.gap.reset();
}

double Perception::room_heard_by(const std::vector<Guard>& guards, const simrob::Sensors& sensors) const {
    double room = HUGE_VAL;
    for (const Guard& guard : guards) {
        const double range = sensors[guard.sonar->index].range();
        const double nearer = 0.04 * size_.length + 3 * noise_.factor() * guard.sonar->sigma;
        if (range < guard.reach && range < localiser_.nearest_known(*guard.sonar) - nearer)
            room = std::min(room, guard.room(range));
    }
    return room;
}

double Perception::lane_y() const {
    const double length = size_.length;
    const double outermost = roadside_.outermost(situation_.sigma);
    if (std::isinf(outermost)) {
        // Nothing yet. If the cars may be out of earshot, it edges in.
        return std::clamp(sonars_.car_reach - 1.2 * length, std::min(-0.14 * situation_.pose.x - 0.2 * length, 0.0),
                          0.0);
    }
    const double side_at = outermost - robot_.min_y;
    const double clear_of_cars = side_at + (is_at_kerb_ ? 0.2 : 0.6) * length;
    const double hears_cars = side_at + sonars_.car_reach - 0.4 * length;
    if (sonars_.low.empty() || !is_at_kerb_) return std::max(std::min(0.0, hears_cars), clear_of_cars);

    // Until the kerb is heard, it is a narrow or a wide car's width behind the outermost thing.
    const Sonar& sonar = *sonars_.low.front();
    const double nearest_kerb_y = situation_.kerb_y.value_or(outermost - 0.65 * length);
    const double farthest_kerb_y = situation_.kerb_y.value_or(outermost - 0.935 * length);
    const double spare = 0.17 * length;
    const double near_enough = farthest_kerb_y + sonar.farthest_kerb - spare - sonar.mount.y;
    const double far_enough = nearest_kerb_y + sonar.nearest_kerb + spare / 2 - sonar.mount.y;
    return std::max({std::min(0.0, near_enough), far_enough, clear_of_cars});
}

void Perception::listen(Listener& listener, const simrob::Reading& reading, const simrob::Odometry& odometry) {
    // A standing robot would hear the same flaw of a surface again and again, and grow too sure of it.
    const double least_spacing = 0.004 * size_.length;
    const bool is_new = std::exchange(listener.samples_used, reading.count()) != reading.count();
    if (!is_new || std::isnan(reading[0]) || travelled_ - listener.last_travelled < least_spacing) return;
    listener.last_travelled = travelled_;

    const Sonar& sonar = *listener.sonar;
    const double lag = situation_.time - reading.time();
    const Pose mount = Pose{-odometry.speed * lag, 0, -odometry.turn_rate * lag} * sonar.mount;
    const double sigma = noise_.factor() * sonar.sigma;
    // Noise may bring the road's echo nearer.
    const double farthest = sonar.max_range - (sonar.hears_road ? 3 * (sigma - sonar.sigma) : 0);
    const double range = reading.range() < farthest ? reading.range() : HUGE_VAL;
    noise_.add(sonar, reading[0]);
    if (reading[0] > 0) localiser_.hear(sonar, mount, range, sigma);

    const Pose from = localiser_.pose() * mount;
    const bool hears_sides =
        std::abs(sonar.slant_to_wall(off_square(from.heading))) <= sonar.steepest_slant + 5 * degree;
    if (std::ranges::count(sonars_.right, &sonar) > 0 && hears_sides && !situation_.gap)
        roadside_.add({sonar, from, range, sigma, tilt_});
}

}  // namespace park

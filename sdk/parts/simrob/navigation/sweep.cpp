#include <algorithm>
#include <simrob/navigation/sweep.hpp>

namespace simrob::navigation {
namespace {

/// A sensor that is aimed at the floor hears it. One that only grazes it does not.
bool is_from_floor(const SimrobSensor& sensor, double half_cone, double bearing, double range) {
    const double dip = sensor.pitch + half_cone;
    if (dip <= (half_cone > 0 ? 0.35 : 0)) return false;
    const double to_floor = sensor.z / (std::sin(dip) * std::cos(bearing));
    return std::abs(range - to_floor) < 0.1 * to_floor + 3 * sensor.sigma;
}

}  // namespace

Sweep sweep_of(const Reading& all_rows, const Pose& robot_then) {
    const Reading reading = all_rows.level_row();
    const SimrobSensor& sensor = reading.sensor();
    const double handedness = std::cos(sensor.roll) < 0 ? -1 : 1;  // one that hangs upside down sweeps the other way
    const double middle = sensor.first_beam + sensor.beam_step * static_cast<double>(reading.size() - 1) / 2;
    const double half_cone = std::string(sensor.kind) == "sonar" ? sensor.field_of_view / 2 : 0;
    const double flattening = std::cos(std::max(std::abs(sensor.pitch) - half_cone, 0.0));
    Sweep sweep{robot_then.to_outer(Pose({sensor.x, sensor.y}, sensor.yaw + handedness * middle)),
                0,
                reading.time(),
                false,
                std::abs(sensor.pitch) < 0.1,
                sensor.beam_step,
                half_cone,
                flattening * sensor.max_range,
                sensor.sigma,
                {},
                flattening * sensor.min_range};
    for (std::size_t beam = 0; beam < reading.size(); ++beam) {
        const double bearing = sensor.first_beam + sensor.beam_step * static_cast<double>(beam);
        const bool tells_nothing =
            std::isnan(reading[beam]) || is_from_floor(sensor, half_cone, bearing, reading[beam]);
        sweep.ranges.push_back(tells_nothing ? NAN : flattening * reading.range(beam));
    }
    if (handedness < 0) std::reverse(sweep.ranges.begin(), sweep.ranges.end());
    return sweep;
}

std::vector<Vec> Sweep::arc(double spacing) const {
    const int steps = static_cast<int>(std::ceil(half_cone * ranges[0] / spacing));
    std::vector<Vec> points;
    for (int step = -steps; step <= steps; ++step) {
        points.push_back(point(0, half_cone * step / std::max(steps, 1)));
    }
    return points;
}

std::optional<std::size_t> Sweep::beam_at(Vec point) const {
    const Vec seen = pose.to_inner(point);
    if (ranges.size() == 1) {
        // A cone's rim is not trusted, and a ray is given a little width.
        const double spread = is_cone() ? 0.9 * half_cone : 0.05;
        if (seen.x <= 0 || std::abs(seen.y) > 2 * seen.x || std::abs(seen.bearing()) > spread) return std::nullopt;
        return 0;
    }
    const double beam = (seen.bearing() - bearing(0)) / beam_step + 0.5;
    if (!(beam >= 0 && beam < static_cast<double>(ranges.size()))) return std::nullopt;
    return static_cast<std::size_t>(beam);
}

bool Sweep::sees_past(Vec point, double margin) const {
    const std::optional<std::size_t> beam = beam_at(point);
    if (!beam || !is_level) return false;
    // The beams to each side must agree, or one that slips past an edge would do.
    const double distance = (point - pose.at).norm();
    const auto aside = static_cast<std::size_t>(
        ranges.size() == 1 ? 0 : 1 + margin / 2 / (beam_step * std::max(distance, 4 * margin)));
    const auto first = ranges.begin() + static_cast<std::ptrdiff_t>(*beam - std::min(*beam, aside));
    const auto last = ranges.begin() + static_cast<std::ptrdiff_t>(std::min(*beam + aside + 1, ranges.size()));
    return std::all_of(first, last, [&](double range) { return range > distance + margin + 2 * sigma; });
}

Lookout::Lookout(const SimrobRobot& robot) : counts_(robot.sensor_count) {}

const std::vector<Sweep>& Lookout::look(const Sensors& sensors) {
    const Odometry odometry = sensors.odometry();
    time_ = sensors.time();
    sweeps_.clear();
    for (std::size_t i = 0; i < sensors.size(); ++i) {
        const Reading reading = sensors[i];
        if (reading.sensor().max_range == 0 || reading.size() == 0) continue;
        const double age = sensors["odometry"].time() - reading.time();
        Sweep& sweep =
            sweeps_.emplace_back(sweep_of(reading, Pose().after(-odometry.speed * age, -odometry.turn_rate * age)));
        sweep.sensor = i;
        sweep.is_new = std::exchange(counts_[i], reading.count()) != reading.count();
    }
    return sweeps_;
}

void Lookout::remember(const Pose& pose) {
    constexpr double interval = 0.29;  // s
    constexpr double span = 1.25;
    pose_ = pose;
    std::erase_if(earlier_, [&](const Sweep& sweep) { return sweep.time < time_ - span; });
    if (time_ < remembered_at_ + interval) return;
    remembered_at_ = time_;
    for (const Sweep& sweep : sweeps_) {
        earlier_.push_back(sweep);
        earlier_.back().pose = pose.to_outer(sweep.pose);
    }
}

bool Lookout::was_free(Vec point, double margin, bool by_cones) const {
    const Vec place = pose_.to_outer(point);
    return std::any_of(earlier_.begin(), earlier_.end(), [&](const Sweep& sweep) {
        return (by_cones ? sweep.is_cone() : sweep.is_scan()) && sweep.sees_past(place, margin);
    });
}

}  // namespace simrob::navigation

#include "runtime/link/remote_sensors.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace simrob::host {

void DeviceClock::read_status(SimrobFrame& frame, Micros now) {
    const Micros stamp = read_time(frame, newest());
    if (frame.is_cut_short) return;
    const Micros allowance = to_micros(drift * to_seconds(now - std::exchange(read_at_, now)));
    offset_ = newest_ ? std::min(offset_ + allowance, now - stamp) : now - stamp;
    newest_ = std::max(newest_.value_or(stamp), stamp);
}

Micros DeviceClock::read_sample(SimrobFrame& frame, Micros now) {
    const Micros stamp = read_time(frame, newest());
    if (!frame.is_cut_short) newest_ = std::max(newest(), std::min(stamp, to_device(now)));
    return stamp;
}

RemoteSensors::RemoteSensors(const RobotModel& robot, const Drive& drive, const std::vector<std::uint8_t>& numbers,
                             Micros now)
    : robot_(robot), readings_(robot.sensors.size()), odometry_(drive) {
    const std::vector<Part> parts = parts_of(robot);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].role != SIMROB_ROLE_SENSOR) continue;
        const bool is_reading = i + 1 < robot.sensors.size();
        const SensorSpec& spec = is_reading ? robot.sensors[i] : robot.sensors.back();
        constexpr double usual_rate = 10;  // Hz; a device's wheels need not keep up with a quick controller
        const bool rate_is_stated = is_reading && !spec.is_feedback();
        const double period = 1 / (rate_is_stated ? spec.rate : std::min(spec.rate, usual_rate));
        sources_[numbers[i]] = {.part = parts[i],
                                .reading = is_reading ? std::optional(i) : std::nullopt,
                                .moves_odometry = i == odometry_encoder(robot) || parts[i].kind == wheel_angles_kind,
                                .may_be_shorter = is_reading && spec.lists_records,
                                .patience = to_micros(4 * period),
                                .heard_at = now};
    }
    readings_.back() = odometry_.reading();
}

std::string RemoteSensors::take(SimrobFrame frame, Micros stamp, Micros now) {
    const auto found = sources_.find(simrob_read_u8(&frame));
    if (frame.is_cut_short || found == sources_.end()) return {};
    Source& source = found->second;
    std::vector<double> values(simrob_reals_left(&frame));
    if (values.size() > source.part.value_count ||
        (values.size() < source.part.value_count && !source.may_be_shorter)) {
        return fmt::format("the device sent {} values for '{}', which has {}; correct its firmware", values.size(),
                           source.part.name, source.part.value_count);
    }
    std::ranges::generate(values, [&] { return simrob_read_real(&frame); });
    if (stamp > source.newest_stamp) std::tie(source.heard_at, source.newest_stamp) = std::pair(now, stamp);

    const double time = to_seconds(stamp);
    if (source.part.kind == steering_kind && std::abs(values.front()) < pi / 2) servo_angle_ = values.front();
    if (source.moves_odometry) update_odometry(source, values, time);
    if (source.reading) readings_[*source.reading] = {std::move(values), time, readings_[*source.reading].count + 1};
    return {};
}

void RemoteSensors::update_odometry(const Source& source, const std::vector<double>& values, double time) {
    if (readings_.back().count > 0 && time <= readings_.back().time) return;
    const double ticks = source.reading ? robot_.sensors[*source.reading].properties.front().value : Odometry::radians;
    odometry_.update(time, values, ticks, servo_angle_ + robot_.drive.steer_offset);
    readings_.back() = odometry_.reading();
}

bool RemoteSensors::has_heard_all() const {
    return std::ranges::count(readings_, 0U, &Reading::count) == 0;
}

std::string RemoteSensors::find_stale(Micros now, Micros allowance) const {
    for (const auto& [number, source] : sources_) {
        if (now - source.heard_at <= source.patience + allowance) continue;
        return fmt::format(
            "the readings stopped: '{}' gave no new reading for {:.1f} s. Check the sensor, or lower its `rate` in the "
            "robot file (by default the control rate)",
            source.part.name, to_seconds(source.patience + allowance));
    }
    return {};
}

}  // namespace simrob::host

#include "tools/calibrate/sensor_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/recording/recording_reader.hpp"

namespace simrob::host::calibration {
namespace {

bool is_sound_odometry(const Reading& reading) {
    return reading.values.size() == 5 && std::ranges::all_of(reading.values, [](double x) { return std::isfinite(x); });
}

}  // namespace

SensorLog::SensorLog(const std::filesystem::path& file, std::string name) : name_(std::move(name)) {
    RecordingReader recording(file);
    const RunDescription& run = recording.run();
    if (run.robots.size() != 1) fail(fmt::format("this holds {} robots; record one on its own", run.robots.size()));
    robot_ = run.robots.front();

    samples_.resize(robot_.sensors.size());
    while (recording.next()) {
        for (std::size_t sensor = 0; sensor < samples_.size(); ++sensor) {
            const Reading& reading = recording.snapshot().robots.front().readings[sensor];
            std::vector<Reading>& kept = samples_[sensor];
            const bool is_new = reading.count > (kept.empty() ? 0 : kept.back().count);
            if (is_new && reading.values.size() == robot_.sensors[sensor].value_count) kept.push_back(reading);
        }
    }
    was_cut_off_ = run.is_real && recording.snapshot().robots.front().progress == Progress::running;
    if (samples_.empty() || odometry().empty() || !std::ranges::all_of(odometry(), is_sound_odometry)) {
        fail("this holds no usable odometry; record it again");
    }
}

std::span<const Reading> SensorLog::samples(const SensorSpec& sensor) const {
    const auto recorded = std::ranges::find_if(robot_.sensors, [&](const SensorSpec& candidate) {
        return candidate.name == sensor.name && candidate.kind == sensor.kind &&
               candidate.value_count == sensor.value_count && candidate.measures_range() == sensor.measures_range();
    });
    if (recorded == robot_.sensors.end()) return {};
    return samples_[recorded - robot_.sensors.begin()];
}

double property(const SensorSpec& sensor, std::string_view name) {
    const auto found = std::ranges::find(sensor.properties, name, &NamedValue::name);
    return found != sensor.properties.end() ? found->value : 0;
}

}  // namespace simrob::host::calibration

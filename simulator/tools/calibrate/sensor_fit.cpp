#include "tools/calibrate/sensor_fit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/sensors/voltage_curve.hpp"

namespace simrob::host::calibration {
namespace {

std::string as_length(double metres) {
    return with_unit(metres, Dimension::length);
}

/// Of something that each wall recording gives, weighted by its readings.
double mean_over(const std::vector<RangeErrors>& walls, auto value_of) {
    double sum = 0;
    double count = 0;
    for (const RangeErrors& wall : walls) {
        sum += static_cast<double>(wall.used) * std::invoke(value_of, wall);
        count += static_cast<double>(wall.used);
    }
    return sum / count;
}

/// Whether the errors can be put down to the sensor. Warns of those that are large.
bool is_credible(const RangeErrors& errors, const SensorSpec& sensor, Remarks& remarks) {
    if (errors.used == 0) {
        remarks.warnings.push_back(
            fmt::format("'{}' has fewer than {} good readings in {}; record for longer, or stand nearer", sensor.name,
                        fewest_readings, errors.recording));
        return false;
    }
    const bool is_implausible = std::abs(errors.bias) > errors.range / 2;
    if (std::abs(errors.bias) > std::min(0.05 + 0.02 * errors.range, 0.15 * errors.range)) {
        remarks.warnings.push_back(fmt::format(
            "'{}' reads {} in {}, where {} is expected{}; check the wall's side and unit, that you measured from the "
            "robot's origin, the sensor's `at`, and that nothing is in the way",
            sensor.name, as_length(errors.range + errors.bias), errors.recording, as_length(errors.range),
            is_implausible ? ", so that reading is not used" : ""));
    }
    return !is_implausible;
}

/// The readings of a real sensor are raw, so this replaces the file's bias and does not add to it.
Correction fit_bias(const SensorSpec& sensor, const Value& description, const std::vector<RangeErrors>& walls,
                    Remarks& remarks) {
    const auto [least, most] = std::ranges::minmax(walls, {}, &RangeErrors::bias);
    const auto error_of = [](const RangeErrors& wall) { return wall.scatter / std::sqrt(wall.used); };
    if (most.bias - least.bias > 0.015 + 4 * std::hypot(error_of(least), error_of(most))) {
        remarks.warnings.push_back(fmt::format(
            "'{}' is off by {} in {} and by {} in {}, and one `bias` cannot fit both; measure again, or keep the "
            "distance that matters most",
            sensor.name, as_length(least.bias), least.recording, as_length(most.bias), most.recording));
    }
    const Value* was = description.find("bias");
    if (was != nullptr && was->is_map()) was = was->find("range");
    return {"bias", Dimension::length, was != nullptr ? rule::length.read(*was) : 0,
            mean_over(walls, &RangeErrors::bias)};
}

/// The standard deviation of range that the file's `volt_sigma` causes.
double scatter_from_volts(const SensorSpec& sensor, const Value& description, double range) {
    const Value* table = description.find("curve");
    if (table == nullptr) return 0;
    const VoltageCurve curve(*table);
    const double volts = curve.volts_at(range);
    const double step = volts / 1000;
    return property(sensor, "volt_sigma") * (curve.distance_for(volts - step) - curve.distance_for(volts)) / step;
}

/// What is left of a standard deviation without an independent part of it.
double scatter_without(double whole, double part) {
    return std::sqrt(std::max(whole * whole - part * part, 0.0));
}

/// A simulated range scatters by max(sigma, relative_sigma * range), by `volt_sigma` and by rounding. Together they
/// must come to what was seen.
std::vector<Correction> fit_noise(const SensorSpec& sensor, const Value& description, std::vector<RangeErrors> walls) {
    std::vector<Correction> corrections;
    double volt_share = 1;
    for (RangeErrors& wall : walls) {
        wall.scatter = scatter_without(wall.scatter, property(sensor, "resolution") / std::sqrt(12));
        const double from_volts = scatter_from_volts(sensor, description, wall.range);
        if (from_volts > 0) volt_share = std::min(volt_share, wall.scatter / from_volts);
    }
    if (volt_share < 1) {
        const double was = property(sensor, "volt_sigma");
        corrections.push_back({"volt_sigma", Dimension::none, was, volt_share * was});
    }
    for (RangeErrors& wall : walls) {
        wall.scatter = scatter_without(wall.scatter, volt_share * scatter_from_volts(sensor, description, wall.range));
    }

    const RangeErrors& near = walls.front();
    const RangeErrors& far = walls.back();
    const bool grows = far.range > 1.5 * near.range && far.scatter > 1.3 * near.scatter;
    const double pooled = std::sqrt(mean_over(walls, [](const auto& wall) { return wall.scatter * wall.scatter; }));
    const double sigma = grows ? near.scatter : pooled;
    corrections.insert(corrections.begin(), {"sigma", Dimension::length, sensor.sigma, sigma});

    const double was_relative = property(sensor, "relative_sigma");
    const double relative = grows ? far.scatter / far.range : std::min(was_relative, sigma / far.range);
    if (relative != was_relative) {
        corrections.push_back({"relative_sigma", Dimension::none, was_relative, std::min(relative, 1.0)});
    }
    return corrections;
}

/// From each recording in which the sensor faces a wall.
std::vector<RangeErrors> errors_of(const SensorSpec& sensor, const RobotModel& robot,
                                   std::span<const WallRecording> walls, Remarks& remarks) {
    std::vector<RangeErrors> all;
    for (const WallRecording& wall : walls) {
        const std::optional<Pose> mounting = wall.mounting(sensor, robot);
        if (wall.log().samples(sensor).empty()) {
            remarks.warnings.push_back(fmt::format("{} has no readings of '{}'; record it again with this robot file",
                                                   wall.log().name(), sensor.name));
        } else if (!mounting) {
            remarks.warnings.push_back(fmt::format("'{}' turns on its servo in {}; record it with the servo still",
                                                   sensor.name, wall.log().name()));
        } else if (RangeErrors errors = measure_range_errors(wall, sensor, *mounting); errors.offered > 0) {
            all.push_back(std::move(errors));
        }
    }
    std::ranges::stable_sort(all, {}, &RangeErrors::range);
    return all;
}

}  // namespace

std::vector<SensorFit> fit_sensors(const RobotModel& robot, std::span<const Value> descriptions,
                                   std::span<const WallRecording> walls, Remarks& remarks) {
    std::vector<SensorFit> fits;
    std::vector<std::string> facing_away;
    for (std::size_t i = 0; i < descriptions.size(); ++i) {
        const SensorSpec& sensor = robot.sensors[i];
        if (sensor.kind != "sonar" && sensor.kind != "infrared" && sensor.kind != "laser") continue;
        if (!sensor.measures_range()) {
            remarks.notes.push_back(
                fmt::format("'{}' gives volts, not a range, and is skipped; correct its `curve`.", sensor.name));
            continue;
        }
        std::vector<RangeErrors> errors = errors_of(sensor, robot, walls, remarks);
        if (errors.empty()) facing_away.push_back(sensor.name);
        std::erase_if(errors, [&](const RangeErrors& wall) { return !is_credible(wall, sensor, remarks); });
        if (errors.empty()) continue;

        std::vector<Correction> corrections = fit_noise(sensor, descriptions[i], errors);
        corrections.insert(corrections.begin(), fit_bias(sensor, descriptions[i], errors, remarks));
        fits.push_back({sensor.name, std::move(corrections), std::move(errors)});
    }
    if (!facing_away.empty()) {
        remarks.notes.push_back(
            fmt::format("No wall is in range and in view of {}; check its side and unit, or add another --wall.",
                        fmt::join(facing_away, ", ")));
    }
    return fits;
}

}  // namespace simrob::host::calibration

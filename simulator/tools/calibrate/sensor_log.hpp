// All that a calibration may know of a recording: the readings, and the robot that it was made with. No poses.
#pragma once

#include <filesystem>
#include <span>

#include "core/model/errors.hpp"
#include "core/model/robot.hpp"

namespace simrob::host::calibration {

class SensorLog {
public:
    /// Throws InputError unless the file is a recording of one robot. `name` is for messages.
    SensorLog(const std::filesystem::path& file, std::string name);

    bool is_bag = false;  ///< its odometry is then the robot's own, and not from an encoder's counts

    const std::string& name() const { return name_; }
    const RobotModel& robot() const { return robot_; }
    /// Whether a real robot's controller was still running at the end, so that nothing waited for it to brake.
    bool was_cut_off() const { return was_cut_off_; }

    /// Each sample once, in order. None unless the recorded robot has such a sensor of that name.
    std::span<const Reading> samples(const SensorSpec& sensor) const;
    /// Never empty, and all values are finite.
    std::span<const Reading> odometry() const { return samples_.back(); }

    [[noreturn]] void fail(std::string_view message) const { throw InputError(Location::in_file(name_), message); }

private:
    std::string name_;
    RobotModel robot_;
    bool was_cut_off_ = false;
    std::vector<std::vector<Reading>> samples_;  ///< as RobotModel::sensors
};

/// From a reading of `odometry`.
inline PlanarPose reckoned_pose(const Reading& odometry) {
    return {odometry.values[0], odometry.values[1], odometry.values[2]};
}

/// One of SensorSpec::properties, or 0.
double property(const SensorSpec& sensor, std::string_view name);

}  // namespace simrob::host::calibration

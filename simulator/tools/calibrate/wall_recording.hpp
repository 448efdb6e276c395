// A recording of a robot that stands still, square to walls whose distances were measured.
#pragma once

#include <optional>

#include "core/model/value.hpp"
#include "tools/calibrate/sensor_log.hpp"

namespace simrob::host::calibration {

class WallRecording {
public:
    /// `measured` is a mapping with any of `ahead`, `behind`, `left` and `right`, each from the robot's origin.
    /// Refuses a recording in which the robot moves.
    WallRecording(SensorLog log, const Value& measured, const RobotModel& robot);

    const SensorLog& log() const { return log_; }

    /// Where a sensor is in the robot's frame. Nothing if it is on a servo that does not keep still.
    std::optional<Pose> mounting(const SensorSpec& sensor, const RobotModel& robot) const;

    /// What one beam of a perfect sensor would read. Nothing unless it meets a wall fairly squarely, within its range.
    std::optional<double> true_range(const SensorSpec& sensor, const Pose& mounting, std::size_t beam) const;

private:
    struct Plane {
        Vec3 direction;  ///< the shortest way to it
        double distance = 0;
    };

    SensorLog log_;
    std::vector<Plane> walls_;
};

}  // namespace simrob::host::calibration

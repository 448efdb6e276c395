// The bias and noise with which each simulated range sensor reads as the real one did before a wall.
#pragma once

#include "tools/calibrate/findings.hpp"
#include "tools/calibrate/range_errors.hpp"

namespace simrob::host::calibration {

struct SensorFit {
    std::string name;
    std::vector<Correction> corrections;
    std::vector<RangeErrors> walls;  ///< those that were used, the nearest first
};

/// `descriptions` are the items of the robot's `sensors`. A sensor that faces no wall is left out.
std::vector<SensorFit> fit_sensors(const RobotModel& robot, std::span<const Value> descriptions,
                                   std::span<const WallRecording> walls, Remarks& remarks);

}  // namespace simrob::host::calibration

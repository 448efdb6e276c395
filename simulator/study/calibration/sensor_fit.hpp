// The bias and noise with which each simulated range sensor reads as the real one did before a wall.
#pragma once

#include "study/calibration/findings.hpp"
#include "study/calibration/range_errors.hpp"

namespace simrob::calibration {

struct SensorFit {
    std::string name;
    std::vector<Correction> corrections;
    std::vector<RangeErrors> stands;  ///< those that were used, the nearest first
};

/// `descriptions` are the items of the robot's `sensors`. A sensor that no stand tells about is left out.
std::vector<SensorFit> fit_sensors(const RobotModel& robot, std::span<const Value> descriptions,
                                   std::span<const WallStand> stands, Remarks& remarks);

}  // namespace simrob::calibration

// A recorded drive, and what was measured on the floor afterwards.
#pragma once

#include "core/model/value.hpp"
#include "tools/calibrate/findings.hpp"
#include "tools/calibrate/motion.hpp"

namespace simrob::host::calibration {

/// Something about a drive's end that a tape or a protractor can measure, seen from its start.
struct Measurand {
    std::string_view name;
    Dimension dimension;
    double accuracy;  ///< of a careful measurement, as a standard deviation
    double (*read)(const PlanarPose& end);
};

struct Measurement {
    const Measurand* measurand = nullptr;
    double value = 0;
    double sigma = 0;  ///< how far it may be from the reckoning by chance: the measurand's accuracy, and slip
    Value typed;
};

struct MeasuredDrive {
    /// `measured` is a mapping with any of `distance`, `x`, `y` and `turn`. Refuses a recording of another robot.
    MeasuredDrive(const SensorLog& log, const Value& measured, const RobotModel& robot, Remarks& remarks);

    std::string name;
    Motion motion;
    std::vector<Measurement> measurements;
};

/// The encoder that odometry is reckoned from, or null.
const SensorSpec* find_encoder(const RobotModel& robot);

}  // namespace simrob::host::calibration

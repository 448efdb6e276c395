// The wheel radius, and the track or the steering offset, that best explain some measured drives. Where the drives show
// them, also a difference between the sides, and the slip.
#pragma once

#include "tools/calibrate/measured_drive.hpp"

namespace simrob::host::calibration {

/// One measurement, beside what odometry makes of the same drive.
struct Comparison {
    std::string recording;
    const Measurand* measurand = nullptr;
    double measured = 0;
    double before = 0;  ///< with the robot file as it is
    double after = 0;   ///< with the corrections
    double sigma = 0;   ///< how far apart `measured` and `after` may be by chance

    double residual() const { return measured - after; }
};

/// The key of a correction whose value is the share by which the right wheels are larger, and the left ones smaller.
inline constexpr const char* imbalance_key = "systematic_error.wheel_radius";

struct DriveFit {
    std::vector<Correction> corrections;    ///< of keys in `drive`
    std::vector<std::string> undetermined;  ///< the keys that these drives say too little about
    std::vector<Comparison> comparisons;
};

/// Weighted least squares. Throws InputError on measurements that no such robot could have given.
DriveFit fit_drive(const RobotModel& robot, std::span<const MeasuredDrive> drives, Remarks& remarks);

}  // namespace simrob::host::calibration

// A recorded drive as turns of the wheels and angles of the servo, which can be reckoned again with any geometry.
#pragma once

#include <algorithm>

#include "tools/calibrate/sensor_log.hpp"

namespace simrob::host::calibration {

class Motion {
public:
    /// Undoes the geometry with which the log's odometry was worked out.
    explicit Motion(const SensorLog& log);

    /// Where a robot with this drive ends, from (0, 0, 0). Its right wheels are larger by the share `imbalance`, and
    /// its left ones smaller.
    PlanarPose end(const DriveSpec& drive, double imbalance = 0) const;
    /// The covariance of that x, y and yaw, from the slip that docs/vehicles.md describes as actuator noise.
    Mat3 scatter(const DriveSpec& drive) const;

    /// How far the faster side's tyres roll, forwards and backwards alike.
    double tyre_travel(const DriveSpec& drive) const;
    /// Whether the recording ends before the wheels have stopped.
    bool ends_moving() const;

private:
    /// From one sample to the next. Angles are in radians.
    struct Increment {
        double duration = 0;
        double wheel_turn = 0;  ///< the mean of left and right
        double right_lead = 0;  ///< how much more the right wheels turn than the left; 0 for a car
        double servo = 0;       ///< a car's steering angle without its offset

        double faster_wheel_turn() const;
        double distance(const DriveSpec& drive) const;
        double turn(const DriveSpec& drive) const;
    };

    std::vector<Increment> increments_;
};

/// No real robot is without slip, whatever its file says.
inline double assumed_slip(const DriveSpec& drive) {
    return std::max(drive.noise, 0.02);
}

inline bool steers(const DriveSpec& drive) {
    return drive.max_steer > 0;
}

}  // namespace simrob::host::calibration

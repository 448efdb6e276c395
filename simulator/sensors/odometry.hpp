// Dead reckoning from wheel angles and the nominal steering angle. It uses nothing that a real robot could not report.
#pragma once

#include <span>
#include <vector>

#include "physics/drive.hpp"

namespace simrob {

class Odometry {
public:
    /// `drive` must outlive this.
    explicit Odometry(const Drive& drive) : drive_(drive) {}

    static SensorSpec spec(double rate);

    /// Takes each wheel's accumulated angle, and the mean steering angle since the last call.
    /// The first call only fixes the origin.
    void update(double time, std::span<const double> wheel_angles, double mean_steer);

    /// x, y, unwrapped yaw, speed, turn rate.
    const Reading& reading() const { return reading_; }

private:
    const Drive& drive_;
    Reading reading_{std::vector<double>(5)};
    PlanarPose pose_;
    std::vector<double> last_angles_;
    std::vector<double> rim_travel_;
};

}  // namespace simrob

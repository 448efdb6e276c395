// Dead reckoning from wheel angles and the nominal steering angle. It uses nothing that a real robot could not report.
#pragma once

#include <span>
#include <vector>

#include "core/physics/drive.hpp"

namespace simrob::host {

class Odometry {
public:
    /// `drive` must outlive this.
    explicit Odometry(const Drive& drive) : drive_(&drive) {}

    static SensorSpec spec(double rate);

    /// The `ticks` for counts that are angles.
    static constexpr double radians = 0;

    /// Takes each wheel's accumulated count, with `ticks` to a turn, and the mean steering angle since the last call.
    /// The first call only fixes the origin.
    void update(double time, std::span<const double> counts, double ticks, double mean_steer);

    // What the last call came to.
    const std::vector<double>& wheel_angles() const { return angles_; }
    double mean_steer() const { return mean_steer_; }

    /// x, y, unwrapped yaw, speed, turn rate.
    const Reading& reading() const { return reading_; }

private:
    const Drive* drive_;
    Reading reading_{std::vector<double>(5)};
    PlanarPose pose_;
    std::vector<double> angles_;
    double mean_steer_ = 0;
    std::vector<double> rim_travel_;
};

}  // namespace simrob::host

// Odometry that a laser keeps from drifting: each scan is laid over an earlier one, point to line.
#pragma once

#include <simrob/navigation/tracker.hpp>

namespace simrob::navigation {

class SteadyOdometry {
public:
    explicit SteadyOdometry(const SimrobRobot& robot);

    /// The robot's pose in the odometry's frame. Without a laser among `sweeps` it is the wheels' own.
    /// Points near the last step's `movers` are left out.
    const Pose& update(const Odometry& odometry, const std::vector<Sweep>& sweeps, const std::vector<Mover>& movers);

private:
    struct Patch {
        Vec point;
        Vec normal;  ///< zero where the scan shows no surface
    };
    /// How far the wheels may have been wrong since the last scan.
    struct Doubt {
        double shift = 0;
        double turn = 0;
    };

    void keep(const Sweep& scan);
    const Patch* nearest_patch(Vec point) const;
    /// Returns the share of the points that found a partner.
    double match(const Sweep& scan, const std::vector<Mover>& movers);

    double width_;
    double slip_;  ///< the share of a motion by which the wheels may be wrong
    Pose wheels_;
    Pose pose_;
    Doubt doubt_;
    std::optional<Sweep> key_;    ///< the earlier scan, in the odometry's frame
    std::vector<Patch> patches_;  ///< one for each of its beams
};

}  // namespace simrob::navigation

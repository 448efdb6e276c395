// What mecanum and omni drives share: their wheels have rollers, so they can move any way while they turn.
#pragma once

#include "core/physics/drive.hpp"

namespace simrob::host {

class HolonomicDrive : public Drive {
public:
    Setpoint setpoint_for(const Command& command) const final;
    WheelSetting setting_for(const Wheel& wheel, const Setpoint& setpoint) const final;
    /// By least squares, if the wheels disagree.
    Arc arc_for(std::span<const double> rim_travel, double steer) const final;

protected:
    /// Call once the wheels and the track's factor are known. Each wheel gets a motor of its own.
    void finish(Fields& fields);

private:
    Eigen::Matrix3Xd motion_from_rims_;  ///< forward, left and turn
};

}  // namespace simrob::host

// What differential and skid drives share: they turn by running one side faster than the other.
#pragma once

#include "core/physics/drive.hpp"

namespace simrob::host {

class SidedDrive : public Drive {
public:
    Setpoint setpoint_for(const Command& command) const final;
    WheelSetting setting_for(const Wheel& wheel, const Setpoint& setpoint) const final;
    Arc arc_for(std::span<const double> rim_travel, double steer) const final;

protected:
    /// Call once the common keys are read.
    void read_turning(Fields& fields);
    /// From now on the robot turns as if its track were `factor` times as wide.
    void set_track_factor(double factor);

private:
    double effective_track_ = 0;
    double stated_turn_rate_ = 0;  ///< 0 for as fast as the wheels allow
};

}  // namespace simrob::host

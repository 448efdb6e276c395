// Makes up for a motor's model being wrong, from what its encoder counts: proportional and integral control.
#pragma once

#include "simrob/motion.hpp"

namespace simrob {

struct SpeedGains {
    double proportional;
    double integral;  ///< 1/s
};

class SpeedLoop {
public:
    SpeedLoop(SpeedGains gains, double most_correction) : gains_(gains), most_correction_(most_correction) {}

    /// What to add to the speed asked of the motor. Call once in each period, with the wanted less the measured speed.
    double correction_for(double error) {
        constexpr double smoothing = 0.4;  // one tick more or less in a period is a large step in speed
        smooth_error_ += smoothing * (error - smooth_error_);
        integral_ = limit(integral_ + gains_.integral * error * motion_period, most_correction_);
        return limit(gains_.proportional * smooth_error_ + integral_, most_correction_);
    }

    void reset() { smooth_error_ = integral_ = 0; }

private:
    SpeedGains gains_;
    double most_correction_;
    double smooth_error_ = 0;
    double integral_ = 0;
};

}  // namespace simrob

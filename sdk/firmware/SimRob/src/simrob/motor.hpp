// A DC motor on one channel of an H-bridge, such as an L298N or a TB6612.
#pragma once

#include <stdint.h>

namespace simrob {

struct MotorPins {
    uint8_t enable;    ///< 3, 5, 6 or 11, which have PWM. Servos take the timer of 9 and 10
    uint8_t forward;   ///< high to go forwards
    uint8_t backward;  ///< high to go backwards
};

/// How the motor turns its wheel, with the robot on the floor.
struct MotorModel {
    double top_speed;  ///< rad/s at full power
    double dead_band;  ///< the share of full power below which it stands still
    double lag;        ///< s that it takes to make two thirds of a change in speed
};

class Motor {
public:
    Motor(MotorPins pins, MotorModel motor_model) : model(motor_model), pins_(pins) {}

    void begin() const;
    /// Gives it the power that would turn it at this speed and acceleration, if the model were right.
    void run(double speed, double acceleration) const;
    void turn_off() const;

    const MotorModel model;

private:
    MotorPins pins_;
};

}  // namespace simrob

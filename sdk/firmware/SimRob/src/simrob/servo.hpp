// A hobby servo on pin 9 or 10. Timer 1 makes its pulses, so that interrupts cannot make it jitter.
#pragma once

#include <stdint.h>

namespace simrob {

struct ServoSettings {
    uint8_t pin;
    double centre_pulse;      ///< us, for an angle of 0
    double pulse_per_degree;  ///< us, to the left; negative if a longer pulse turns it to the right
    double max_angle;         ///< either way
    double max_rate;          ///< no more than the servo can do, or its supposed angle runs ahead of the real one
};

class Servo {
public:
    explicit Servo(const ServoSettings& servo_settings) : settings(servo_settings) {}

    /// Centres it.
    void begin() const;
    /// Call once in each period.
    void turn_towards(double target);
    /// Where it is supposed to be.
    double angle() const { return angle_; }

    const ServoSettings settings;

private:
    void set_pulse() const;

    double angle_ = 0;
};

}  // namespace simrob

// A driven wheel, or axle. With an encoder it holds its speed; without one it trusts its motor's model.
#pragma once

#include "simrob/encoder.hpp"
#include "simrob/link.hpp"
#include "simrob/motor.hpp"
#include "simrob/speed_loop.hpp"

namespace simrob {

class Wheel {
public:
    explicit Wheel(const Motor& motor) : motor_(motor), loop_({0, 0}, 0) {}
    /// `encoder` must outlive this.
    Wheel(const Motor& motor, Encoder& encoder, SpeedGains gains);

    void begin();
    /// Call once in each period. At a speed of 0 the motor is off.
    void turn_at(double speed);
    void halt();

    /// As last asked for.
    double speed() const { return speed_; }

    /// Adds the sensor for `count` wheels like this one: an `encoder`, or else `wheel_angles`.
    uint8_t add_sensor(Link& link, const char* name, uint8_t count) const;
    /// This wheel's value in that sensor.
    double travel() const;

private:
    double measure_speed();

    Motor motor_;
    Encoder* encoder_ = nullptr;
    SpeedLoop loop_;
    double speed_ = 0;
    int32_t last_count_ = 0;
    double supposed_angle_ = 0;
};

}  // namespace simrob

// A car: one motor drives the rear axle, and a servo steers.
#pragma once

#include "simrob/component.hpp"
#include "simrob/servo.hpp"
#include "simrob/ticker.hpp"
#include "simrob/wheel.hpp"

namespace simrob {

class AckermannDrive final : public Component {
public:
    /// `axle` must outlive this. Its travel is sent for all four wheels as the sensor `sensor_name`, at `rate`.
    /// The servo's angles are those of a bicycle's front wheel, and not of its own arm.
    AckermannDrive(Wheel& axle, const Servo& steering, DriveLimits limits, const char* sensor_name, double rate)
        : axle_(axle), steering_(steering), limits_(limits), sensor_name_(sensor_name), samples_(rate) {}

    void begin(Link& link) override;
    void update(Link& link, uint32_t now) override;
    void halt() override { axle_.halt(); }

private:
    void send_samples(Link& link, uint32_t now);

    Wheel& axle_;
    Servo steering_;
    DriveLimits limits_;
    const char* sensor_name_;
    Ticker samples_;
    Ticker periods_{motion_rate};
    uint8_t wheels_part_ = 0;
    uint8_t steering_part_ = 0;
    double steer_sum_ = 0;  ///< over the periods since the last sample
    uint16_t steer_count_ = 0;
};

}  // namespace simrob

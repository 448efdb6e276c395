// Two driven wheels, both with an encoder or both without.
#pragma once

#include "simrob/component.hpp"
#include "simrob/ticker.hpp"
#include "simrob/wheel.hpp"

namespace simrob {

class DifferentialDrive final : public Component {
public:
    /// The wheels must outlive this. Their travel is sent as the sensor `sensor_name`, at `rate`.
    DifferentialDrive(Wheel& left, Wheel& right, DriveLimits limits, const char* sensor_name, double rate)
        : left_(left), right_(right), limits_(limits), sensor_name_(sensor_name), samples_(rate) {}

    void begin(Link& link) override;
    void update(Link& link, uint32_t now) override;
    void halt() override;

private:
    void ramp_towards(double left, double right);

    Wheel& left_;
    Wheel& right_;
    DriveLimits limits_;
    const char* sensor_name_;
    Ticker samples_;
    Ticker periods_{motion_rate};
    uint8_t part_ = 0;
};

}  // namespace simrob

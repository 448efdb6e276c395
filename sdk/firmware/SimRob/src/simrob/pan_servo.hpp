// One of a robot file's `servos`: the controller aims it, and reads its angle.
#pragma once

#include "simrob/component.hpp"
#include "simrob/link.hpp"
#include "simrob/motion.hpp"
#include "simrob/servo.hpp"
#include "simrob/ticker.hpp"

namespace simrob {

class PanServo final : public Component {
public:
    /// It sends its angle at `rate`.
    PanServo(const char* name, const Servo& servo, double rate) : name_(name), servo_(servo), samples_(rate) {}

    void begin(Link& link) override {
        servo_.begin();
        link.add_actuator(name_, "servo", target_);
        part_ = link.add_sensor(name_, "servo");
    }

    void update(Link& link, uint32_t now) override {
        if (samples_.take_due(now)) link.send(part_, now, servo_.angle());
        if (periods_.take_due(now)) servo_.turn_towards(target_);
    }

    void halt() override { target_ = servo_.angle(); }

private:
    const char* name_;
    Servo servo_;
    Ticker samples_;
    Ticker periods_{motion_rate};
    uint8_t part_ = 0;
    double target_ = 0;
};

}  // namespace simrob

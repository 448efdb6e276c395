#include "simrob/motor.hpp"

#include <Arduino.h>

namespace simrob {

void Motor::begin() const {
    turn_off();
    pinMode(pins_.enable, OUTPUT);
    pinMode(pins_.forward, OUTPUT);
    pinMode(pins_.backward, OUTPUT);
}

void Motor::run(double speed, double acceleration) const {
    const double demand = speed + model.lag * acceleration;
    const double share = fmin(fabs(demand) / model.top_speed, 1);
    const double power = model.dead_band + share * (1 - model.dead_band);
    digitalWrite(pins_.forward, demand > 0 ? HIGH : LOW);
    digitalWrite(pins_.backward, demand < 0 ? HIGH : LOW);
    analogWrite(pins_.enable, static_cast<int>(lround(255 * power)));
}

void Motor::turn_off() const {
    digitalWrite(pins_.enable, LOW);
    digitalWrite(pins_.forward, LOW);
    digitalWrite(pins_.backward, LOW);
}

}  // namespace simrob

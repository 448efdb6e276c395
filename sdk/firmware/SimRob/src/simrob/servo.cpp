#include "simrob/servo.hpp"

#include <Arduino.h>

#include "simrob/motion.hpp"

namespace simrob {
namespace {

constexpr uint8_t channel_a_pin = 9;
constexpr uint8_t channel_b_pin = 10;
constexpr double counts_per_microsecond = F_CPU / 8e6;
constexpr double pulse_period = 20000;  // us

}  // namespace

void Servo::begin() const {
    if (settings.pin != channel_a_pin && settings.pin != channel_b_pin) return;

    // Fast PWM that counts up to ICR1, at an eighth of the clock. The other channel may already be in use.
    TCCR1B = 0;
    TCCR1A = (TCCR1A & (_BV(COM1A1) | _BV(COM1B1))) | _BV(WGM11);
    TCCR1B = _BV(WGM13) | _BV(WGM12);
    ICR1 = static_cast<uint16_t>(pulse_period * counts_per_microsecond - 1);
    set_pulse();
    TCCR1A |= settings.pin == channel_a_pin ? _BV(COM1A1) : _BV(COM1B1);
    TCCR1B |= _BV(CS11);
    pinMode(settings.pin, OUTPUT);
}

void Servo::turn_towards(double target) {
    angle_ += limit(limit(target, settings.max_angle) - angle_, settings.max_rate * motion_period);
    set_pulse();
}

void Servo::set_pulse() const {
    const double pulse = settings.centre_pulse + settings.pulse_per_degree * angle_ / degree;
    const auto counts = static_cast<uint16_t>(pulse * counts_per_microsecond);
    if (settings.pin == channel_a_pin) OCR1A = counts;
    if (settings.pin == channel_b_pin) OCR1B = counts;
}

}  // namespace simrob

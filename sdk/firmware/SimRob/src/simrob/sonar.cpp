#include "simrob/sonar.hpp"

namespace simrob {
namespace {

constexpr double min_range = 0.02;
constexpr double max_range = 4;
constexpr double speed_of_sound = 343;  // at 20 degrees Celsius

/// Long enough for an echo from `max_range`. With no echo the pin stays high for 38 ms, and on some copies for 200.
constexpr uint32_t patience = 30000;  // us

}  // namespace

void Sonar::begin(Link& link) {
    part_ = link.add_sensor(name_, "sonar");
    pinMode(trigger_, OUTPUT);
    watch(echo_);
}

void Sonar::fire(uint32_t now) {
    fired_at_ = now;
    if (echo_.is_high()) {  // it is unplugged, or still waits for its last echo
        phase_ = Phase::unready;
        return;
    }
    phase_ = Phase::fired;
    digitalWrite(trigger_, HIGH);
    delayMicroseconds(10);
    digitalWrite(trigger_, LOW);
}

void Sonar::check_pins() {
    if (phase_ == Phase::fired && echo_.is_high()) {
        rose_at_ = micros();
        phase_ = Phase::listening;
    } else if (phase_ == Phase::listening && !echo_.is_high()) {
        fell_at_ = micros();
        phase_ = Phase::heard;
    }
}

void Sonar::update(Link& link, uint32_t now) {
    const Phase phase = phase_;
    if (phase == Phase::idle || (phase != Phase::heard && now - fired_at_ < patience)) return;
    phase_ = Phase::idle;
    link.send(part_, fired_at_, range_after(phase));
}

double Sonar::range_after(Phase phase) const {
    if (phase == Phase::listening) return INFINITY;
    if (phase != Phase::heard) return NAN;
    const double range = static_cast<double>(fell_at_ - rose_at_) * (1e-6 * speed_of_sound / 2);
    if (range < min_range) return -INFINITY;
    return range <= max_range ? range : INFINITY;
}

}  // namespace simrob

#include "simrob/wheel.hpp"

namespace simrob {
namespace {

/// Of the motor's top speed. It bounds what a blocked wheel, or a loose or reversed encoder, can do.
constexpr double most_correction = 0.4;

}  // namespace

Wheel::Wheel(const Motor& motor, Encoder& encoder, SpeedGains gains)
    : motor_(motor), encoder_(&encoder), loop_(gains, most_correction * motor.model.top_speed) {}

void Wheel::begin() {
    motor_.begin();
    if (encoder_ != nullptr) encoder_->begin();
}

void Wheel::turn_at(double speed) {
    const double correction = encoder_ != nullptr ? loop_.correction_for(speed_ - measure_speed()) : 0;
    const double acceleration = (speed - speed_) * motion_rate;
    supposed_angle_ += speed_ * motion_period;
    speed_ = speed;
    if (speed == 0) {
        halt();
    } else {
        motor_.run(speed + correction, acceleration);
    }
}

void Wheel::halt() {
    motor_.turn_off();
    speed_ = 0;
    loop_.reset();
}

double Wheel::measure_speed() {
    const int32_t count = encoder_->count();
    const double turns = static_cast<double>(count - last_count_) / encoder_->ticks;
    last_count_ = count;
    return turns * (2 * M_PI / motion_period);
}

uint8_t Wheel::add_sensor(Link& link, const char* name, uint8_t count) const {
    if (encoder_ == nullptr) return link.add_sensor(name, "wheel_angles", count);
    return link.add_sensor(name, "encoder", count, encoder_->ticks);
}

double Wheel::travel() const {
    return encoder_ != nullptr ? static_cast<double>(encoder_->count()) : supposed_angle_;
}

}  // namespace simrob

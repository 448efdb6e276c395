#include "simrob/ackermann_drive.hpp"

namespace simrob {

void AckermannDrive::begin(Link& link) {
    axle_.begin();
    steering_.begin();
    link.describe_drive("ackermann", limits_.max_wheel_speed(), steering_.settings.max_angle);
    wheels_part_ = axle_.add_sensor(link, sensor_name_, 4);
    steering_part_ = link.add_sensor("steering", "steering");
}

void AckermannDrive::update(Link& link, uint32_t now) {
    if (!periods_.take_due(now)) return;
    steer_sum_ += steering_.angle();
    ++steer_count_;

    axle_.turn_at(axle_.speed() + limit(link.left_speed() - axle_.speed(), limits_.max_change()));
    if (link.is_running()) steering_.turn_towards(link.steer());
    if (samples_.take_due(now)) send_samples(link, now);
}

void AckermannDrive::send_samples(Link& link, uint32_t now) {
    const double travel = axle_.travel();
    const double wheels[] = {travel, travel, travel, travel};
    link.send(steering_part_, now, steer_sum_ / steer_count_);
    link.send(wheels_part_, now, wheels, 4);
    steer_sum_ = 0;
    steer_count_ = 0;
}

}  // namespace simrob

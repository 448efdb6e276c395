#include "simrob/differential_drive.hpp"

namespace simrob {

void DifferentialDrive::begin(Link& link) {
    left_.begin();
    right_.begin();
    link.describe_drive("differential", limits_.max_wheel_speed());
    part_ = left_.add_sensor(link, sensor_name_, 2);
}

void DifferentialDrive::update(Link& link, uint32_t now) {
    if (!periods_.take_due(now)) return;
    ramp_towards(link.left_speed(), link.right_speed());
    if (!samples_.take_due(now)) return;
    const double travel[] = {left_.travel(), right_.travel()};
    link.send(part_, now, travel, 2);
}

void DifferentialDrive::halt() {
    left_.halt();
    right_.halt();
}

/// Both wheels get there together, at the pace of the one that has most to change.
void DifferentialDrive::ramp_towards(double left, double right) {
    const double left_change = left - left_.speed();
    const double right_change = right - right_.speed();
    const double periods_needed = fmax(fabs(left_change), fabs(right_change)) / limits_.max_change();
    left_.turn_at(periods_needed > 1 ? left_.speed() + left_change / periods_needed : left);
    right_.turn_at(periods_needed > 1 ? right_.speed() + right_change / periods_needed : right);
}

}  // namespace simrob

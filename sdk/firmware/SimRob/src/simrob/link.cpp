#include "simrob/link.hpp"

#include <Arduino.h>

namespace simrob {

Link::Link(const char* robot_name) {
    setup_.name = robot_name;
    setup_.drive = "";
    setup_.parts = parts_;
    setup_.buffer = buffer_;
    setup_.buffer_size = sizeof buffer_;
    setup_.put = put;
    setup_.actuate = actuate;
    setup_.user = this;
}

void Link::describe_drive(const char* type, double max_wheel_speed, double max_steer) {
    setup_.drive = type;
    setup_.max_wheel_speed = max_wheel_speed;
    setup_.max_steer = max_steer;
}

uint8_t Link::add_sensor(const char* name, const char* kind, uint8_t value_count, float ticks) {
    return add({SIMROB_ROLE_SENSOR, name, kind, value_count, ticks}, nullptr);
}

void Link::add_actuator(const char* name, const char* kind, double& target) {
    add({SIMROB_ROLE_ACTUATOR, name, kind, 1, 0}, &target);
}

uint8_t Link::add(const SimrobPart& part, double* target) {
    if (setup_.part_count == most_parts) return most_parts;
    parts_[setup_.part_count] = part;
    targets_[setup_.part_count] = target;
    return setup_.part_count++;
}

void Link::begin() {
    simrob_device_init(&device_, &setup_);
    Serial.begin(115200);
}

void Link::update(uint32_t now) {
    for (int waiting = Serial.available(); waiting > 0; --waiting) {
        const auto byte = static_cast<uint8_t>(Serial.read());
        simrob_device_receive(&device_, byte, now);
        if (byte == SIMROB_FRAME_END) break;
    }
    simrob_device_update(&device_, now);
}

void Link::send(uint8_t part, uint32_t taken_at, const double* values, uint8_t count) {
    if (part < setup_.part_count) simrob_device_send_sample(&device_, part, taken_at, values, count);
}

void Link::put(void* /*link*/, uint8_t byte) {
    Serial.write(byte);
}

void Link::actuate(void* link, uint8_t part, SimrobFrame* values) {
    if (simrob_reals_left(values) > 0) *static_cast<Link*>(link)->targets_[part] = simrob_read_real(values);
}

}  // namespace simrob

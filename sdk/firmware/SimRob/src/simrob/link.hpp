// The protocol on the board's serial port: what the robot consists of, what it senses, and what it is told.
#pragma once

#include "simrob_device.h"

namespace simrob {

class Link {
public:
    /// The parts beyond this many are left out, and `simrob drive` then reports them as missing.
    static constexpr uint8_t most_parts = 16;

    explicit Link(const char* robot_name);

    // Before `begin`. Names and kinds are those of the robot file. Adding a part gives its number.
    void describe_drive(const char* type, double max_wheel_speed, double max_steer = 0);
    uint8_t add_sensor(const char* name, const char* kind, uint8_t value_count = 1, float ticks = 0);
    /// The host's value for it will be written to `target`.
    void add_actuator(const char* name, const char* kind, double& target);

    void begin();
    /// Takes in one frame at the most, so that it never takes long.
    void update(uint32_t now);

    void send(uint8_t part, uint32_t taken_at, const double* values, uint8_t count);
    void send(uint8_t part, uint32_t taken_at, double value) { send(part, taken_at, &value, 1); }

    /// Nothing may move unless this is true.
    bool is_running() const { return device_.state == SIMROB_STATE_RUNNING; }
    double left_speed() const { return device_.left; }
    double right_speed() const { return device_.right; }
    double steer() const { return device_.steer; }

private:
    uint8_t add(const SimrobPart& part, double* target);
    static void put(void* link, uint8_t byte);
    static void actuate(void* link, uint8_t part, SimrobFrame* values);

    SimrobDeviceSetup setup_{};
    SimrobDevice device_{};
    SimrobPart parts_[most_parts]{};
    double* targets_[most_parts]{};
    uint8_t buffer_[48]{};
};

}  // namespace simrob

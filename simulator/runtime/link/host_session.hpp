// The host's rules in the protocol. It is given frames and the time, and says what to send: it has no clock or port.
#pragma once

#include "runtime/link/remote_sensors.hpp"

namespace simrob::host {

/// What goes on the wire. Radians, and radians a second.
struct MotorCommand {
    double left = 0;
    double right = 0;
    double steer = 0;
};

class HostSession {
public:
    /// In order. It never goes back, so a robot that has been stopped stays so.
    enum class Phase { greeting, greeted, starting, running, stopping, stopped };

    /// `robot` and `drive` must outlive it.
    HostSession(const RobotModel& robot, const Drive& drive) : robot_(robot), drive_(drive) {}

    void receive(SimrobFrame frame, Micros now);
    /// The bytes to send now. Call it by `due_at` at the latest.
    std::string poll(Micros now);
    Micros due_at() const { return due_at_; }

    /// Its clock starts again from 0, and is the device's too.
    void keep_to_lockstep() {
        due_at_ = {};
        clock.drift = 0;
    }

    /// Once it is greeted. Throws LinkError if the device is another robot.
    void check_device(std::vector<std::string>& warnings);
    void start(Micros now);
    void command(const MotorCommand& command);
    void actuate(const Actuation& actuation);
    /// From then on the robot is told to stand still, until this is called again.
    void distrust_command_after(Micros time) { trusted_until_ = time; }
    void stop(SimrobStopReason reason, const std::string& note = {});
    void fail(const std::string& reason);

    Phase phase() const { return phase_; }
    const std::string& failure() const { return failure_; }
    bool has_device_ended() const { return has_device_ended_; }
    /// False if it gave up repeating STOP.
    bool is_stop_confirmed() const { return is_stop_confirmed_; }
    /// From `start` on.
    const RemoteSensors& sensors() const { return *sensors_; }

    DeviceClock clock;
    Micros watchdog{SIMROB_WATCHDOG_US};  ///< how long either end bears silence
    /// After so long with a command that it distrusts, it stops for good: nobody would expect the robot to move again.
    Micros longest_standstill{};
    std::uint64_t frames_received = 0;
    std::uint64_t frames_missed = 0;  ///< by their sequence numbers

private:
    void take_status(SimrobFrame frame);
    void check_own_pace(Micros now);
    void check_health(Micros now);
    void write_command(Micros now);
    void write_stop(Micros now);

    const RobotModel& robot_;
    const Drive& drive_;
    Phase phase_ = Phase::greeting;
    FrameWriter out_;
    Micros due_at_{};
    Micros attended_at_{};  ///< when it was last called
    std::uint16_t device_sequence_ = 0;

    DeviceDescription device_;
    std::vector<std::uint8_t> numbers_;  ///< the device's, for `parts_of(robot_)`
    std::optional<RemoteSensors> sensors_;
    Micros started_at_{};

    MotorCommand command_;
    Micros trusted_until_ = Micros::max();
    std::map<std::size_t, std::vector<double>> servo_targets_;

    SimrobStopReason stop_reason_ = SIMROB_STOP_USER;
    std::string stop_note_;
    std::optional<Micros> stopping_since_;
    bool is_stop_confirmed_ = true;
    bool has_device_ended_ = false;
    std::string failure_;
};

}  // namespace simrob::host

// A ROS 2 robot, for the control loop to drive.
#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <thread>

#include "io/ros/robot_subscriber.hpp"
#include "runtime/link/remote_robot.hpp"
#include "runtime/ros/node.hpp"

namespace simrob::host::ros {

struct Settings {
    Network network;
    Names names;
    std::optional<bool> is_stamped;  ///< of cmd_vel; by default, as the robot takes it
};

/// A second thread repeats the command, and stops the robot, whatever the controller or the window is doing.
class RosRobot final : public RemoteRobot {
public:
    /// Waits until it has heard every sensor, and sends nothing. `should_stop` is asked from any thread. Throws
    /// LinkError.
    RosRobot(DrivePlan plan, const Settings& settings, std::function<bool()> should_stop,
             std::vector<std::string>& warnings);
    RosRobot(const RosRobot&) = delete;
    RosRobot& operator=(const RosRobot&) = delete;
    ~RosRobot() override { RosRobot::halt(); }

    void start() override;
    void halt() override;
    const RobotModel& describe(std::size_t /*robot*/) const override { return plan_.robot; }
    std::span<const Reading> read(std::size_t /*robot*/) const override { return readings_; }
    void command(std::size_t robot, const Command& command) override;
    void actuate(std::size_t robot, const Actuation& actuation) override;
    void release(std::size_t robot, Progress progress) override;
    void advance() override;
    double control_period() const override { return 1 / plan_.control_rate; }
    double time() const override { return std::min(static_cast<double>(tick_) / plan_.control_rate, plan_.duration); }
    bool ended() const override { return ended_; }
    Snapshot snapshot() const override;
    std::string failure() override;
    std::vector<NamedValue> metrics() override;
    std::vector<std::string> remarks() override;

private:
    double now() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - opened_at_).count(); }
    void hear_every_sensor();
    void begin_tick();

    // These need the lock.
    void take_messages();
    std::string find_twins() const;
    std::string find_fault() const;
    void attend();
    void send(bool may_move);

    DrivePlan plan_;
    std::function<bool()> should_stop_;
    std::chrono::steady_clock::time_point opened_at_ = std::chrono::steady_clock::now();

    // The control loop's own.
    double first_tick_at_ = 0;
    std::uint64_t tick_ = 0;
    std::uint64_t skipped_ticks_ = 0;
    std::vector<Reading> readings_;
    double steer_ = 0;
    double distance_ = 0;
    std::optional<double> released_at_;
    bool ended_ = false;
    bool is_stop_confirmed_ = true;

    std::mutex mutex_;  ///< for the rest
    std::unique_ptr<Node> node_;
    std::optional<RobotSubscriber> subscriber_;
    Topic velocity_topic_;
    Twist twist_;
    std::map<std::size_t, std::vector<double>> joint_speeds_;  ///< by actuator; they stop with the wheels
    double trusted_until_ = 0;                                 ///< after that the robot is told to stand still
    double sent_at_ = -1;
    double attended_at_ = 0;
    std::uint64_t messages_received_ = 0;
    bool is_stopped_ = false;  ///< for good
    std::string failure_;
    std::jthread attendant_;
};

}  // namespace simrob::host::ros

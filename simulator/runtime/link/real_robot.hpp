// A robot at the other end of a link, for the control loop to drive.
#pragma once

#include <algorithm>

#include "runtime/link/remote_robot.hpp"
#include "runtime/link/session_runner.hpp"

namespace simrob::host {

class RealRobot final : public RemoteRobot {
public:
    /// Greets the device and compares it with the robot, but moves nothing. Throws LinkError.
    RealRobot(DrivePlan plan, std::unique_ptr<Connection> connection, std::function<bool()> should_stop,
              std::vector<std::string>& warnings);
    RealRobot(const RealRobot&) = delete;
    RealRobot& operator=(const RealRobot&) = delete;
    ~RealRobot() override { RealRobot::halt(); }

    void start() override;
    void halt() override;
    const RobotModel& describe(std::size_t /*robot*/) const override { return plan_.robot; }
    std::span<const Reading> read(std::size_t /*robot*/) const override { return readings_; }
    void command(std::size_t robot, const Command& command) override;
    void actuate(std::size_t robot, const Actuation& actuation) override;
    void hear(std::size_t /*robot*/, const Report& report) override { state_ = report.state; }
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
    void begin_tick();
    void trust_until_next_tick(HostSession& session) const;

    DrivePlan plan_;
    HostSession session_;
    SessionRunner runner_;

    Micros first_tick_at_{};
    std::uint64_t tick_ = 0;
    std::uint64_t skipped_ticks_ = 0;
    std::vector<Reading> readings_;
    double steer_ = 0;
    double distance_ = 0;
    std::string state_;
    std::optional<double> released_at_;
    bool ended_ = false;
};

}  // namespace simrob::host

#include "runtime/link/real_robot.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/schedule.hpp"

namespace simrob::host {
namespace {

using namespace std::chrono_literals;
using Phase = HostSession::Phase;

MotorCommand motor_command(const Setpoint& setpoint, const Drive& drive, const DriveSpec& limits) {
    if (drive.wheels.empty()) return {};
    const bool steers = limits.max_steer > 0;
    const double left = steers ? setpoint.speed : drive.setting_for(drive.wheels[0], setpoint).rim_speed;
    const double right = steers ? setpoint.speed : drive.setting_for(drive.wheels[1], setpoint).rim_speed;
    const double excess = std::max({1.0, std::abs(left) / limits.max_speed, std::abs(right) / limits.max_speed});
    return {left / excess / limits.wheel_radius, right / excess / limits.wheel_radius,
            setpoint.steer - limits.steer_offset};
}

bool is_past_driving(const HostSession& session) {
    return session.phase() > Phase::running;
}

}  // namespace

RealRobot::RealRobot(DrivePlan plan, std::unique_ptr<Connection> connection, std::function<bool()> should_stop,
                     std::vector<std::string>& warnings)
    : plan_(std::move(plan)),
      session_(plan_.robot, *plan_.drive),
      runner_(session_, std::move(connection), std::move(should_stop)),
      readings_(plan_.robot.sensors.size()) {
    runner_.with_session([&](HostSession& session) {
        session.watchdog = to_micros(plan_.link_timeout);
        session.check_device(warnings);
        session.longest_standstill = to_micros(plan_.step_budget) + 1s;
    });
    readings_.back() = Odometry(*plan_.drive).reading();
}

void RealRobot::start() {
    runner_.with_session([&](HostSession& session) { session.start(runner_.now()); });
    runner_.wait_until(runner_.now() + 1h, [](const HostSession& session) {  // a silent sensor ends it sooner
        return is_past_driving(session) || (session.phase() == Phase::running && session.sensors().has_heard_all());
    });
    // Samples that come at the control rate would otherwise race with each tick.
    if (!runner_.is_lockstep()) runner_.wait_until(runner_.now() + 15ms, is_past_driving);
    first_tick_at_ = runner_.now();
    begin_tick();
}

void RealRobot::begin_tick() {
    const Vec2 before(readings_.back().values[0], readings_.back().values[1]);
    runner_.with_session([this](HostSession& session) {
        readings_ = session.sensors().readings();
        for (Reading& reading : readings_) {
            reading.time =
                std::clamp(to_seconds(session.clock.to_host(to_micros(reading.time)) - first_tick_at_), 0.0, time());
        }
        session.distrust_command_after(runner_.now() + to_micros(std::max(longest_thought, control_period())));

        const Reading& odometry = readings_.back();
        const bool is_still = odometry.values[3] == 0 && odometry.values[4] == 0;
        const bool has_braked = released_at_ && (is_still || time() > *released_at_ + longest_braking);
        ended_ = time() + time_tolerance >= plan_.duration || runner_.is_closed() || session.has_device_ended() ||
                 (released_at_ ? has_braked : is_past_driving(session));
    });
    distance_ += (Vec2(readings_.back().values[0], readings_.back().values[1]) - before).norm();
    if (ended_) halt();
}

void RealRobot::advance() {
    const auto due = static_cast<std::uint64_t>(to_seconds(runner_.now() - first_tick_at_) * plan_.control_rate);
    if (due > tick_ + 1) skipped_ticks_ += due - tick_ - 1;
    tick_ = std::max(tick_ + 1, due);
    runner_.with_session([this](HostSession& session) { trust_until_next_tick(session); });
    runner_.wait_until(first_tick_at_ + to_micros(time()),
                       [this](const HostSession& session) { return !released_at_ && is_past_driving(session); });
    begin_tick();
}

void RealRobot::command(std::size_t /*robot*/, const Command& command) {
    const Setpoint setpoint = plan_.drive->setpoint_for(command);
    steer_ = setpoint.steer;
    runner_.with_session([&](HostSession& session) {
        session.command(motor_command(setpoint, *plan_.drive, plan_.robot.drive));
        trust_until_next_tick(session);
    });
}

void RealRobot::trust_until_next_tick(HostSession& session) const {
    session.distrust_command_after(runner_.now() + to_micros(control_period() + longest_thought));
}

void RealRobot::actuate(std::size_t /*robot*/, const Actuation& actuation) {
    runner_.with_session([&](HostSession& session) { session.actuate(actuation); });
}

void RealRobot::release(std::size_t /*robot*/, Progress progress) {
    released_at_ = time();
    const SimrobStopReason reason = progress == Progress::done      ? SIMROB_STOP_DONE
                                    : progress == Progress::gave_up ? SIMROB_STOP_GAVE_UP
                                                                    : SIMROB_STOP_FAILED;
    runner_.with_session([&](HostSession& session) { session.stop(reason, state_); });
}

void RealRobot::halt() {
    runner_.with_session([this](HostSession& session) { session.stop(SIMROB_STOP_USER, state_); });
    runner_.wait_until(runner_.now() + 4 * to_micros(plan_.link_timeout),
                       [](const HostSession& session) { return session.phase() == Phase::stopped; });
}

Snapshot RealRobot::snapshot() const {
    return {.time = time(), .robots = {snapshot_by_odometry(plan_, readings_, steer_, distance_)}};
}

std::string RealRobot::failure() {
    return runner_.with_session([](const HostSession& session) { return session.failure(); });
}

std::vector<NamedValue> RealRobot::metrics() {
    return runner_.with_session([this](const HostSession& session) {
        return std::vector<NamedValue>{{"frames_received", static_cast<double>(session.frames_received)},
                                       {"frames_missed", static_cast<double>(session.frames_missed)},
                                       {"ticks_skipped", static_cast<double>(skipped_ticks_)}};
    });
}

std::vector<std::string> RealRobot::remarks() {
    std::vector<std::string> remarks;
    if (skipped_ticks_ > 0) {
        remarks.push_back(
            fmt::format("the controller was too slow for {} ticks; lower --control-rate", skipped_ticks_));
    }
    runner_.with_session([&](const HostSession& session) {
        if (session.phase() == Phase::stopped && session.is_stop_confirmed()) return;
        remarks.push_back(fmt::format("the robot did not confirm that it has stopped. It stops by itself after {} ms",
                                      session.watchdog / 1ms));
    });
    return remarks;
}

}  // namespace simrob::host

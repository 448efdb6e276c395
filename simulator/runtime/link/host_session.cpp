#include "runtime/link/host_session.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/platform/link_error.hpp"

namespace simrob::host {
namespace {

using namespace std::chrono_literals;

constexpr Micros between_greetings = 300ms;
constexpr Micros between_commands = Micros(SIMROB_COMMAND_PERIOD_US) - 5ms;  // to be in time even when it is late
constexpr Micros longest_start = 1500ms;
constexpr Micros longest_stop = 300ms;

}  // namespace

void HostSession::receive(SimrobFrame frame, Micros now) {
    check_own_pace(now);
    const bool is_new = phase_ == Phase::greeting || simrob_is_later(frame.sequence, device_sequence_);
    if (is_new) {
        if (phase_ > Phase::greeting)
            frames_missed += static_cast<std::uint16_t>(frame.sequence - device_sequence_ - 1);
        device_sequence_ = frame.sequence;
        ++frames_received;
    }
    frame.wide = device_.is_wide;
    if (phase_ == Phase::greeting) {
        if (frame.type != SIMROB_WELCOME && frame.type != SIMROB_PART) return;
        device_.take(frame);
        due_at_ = now + between_greetings;  // on a slow line there is more to come
        if (device_.is_complete()) phase_ = Phase::greeted;
    } else if (frame.type == SIMROB_STATUS) {  // even if it is not new, since a device that restarts counts from 0
        if (is_new) {
            clock.read_status(frame, now);
        } else {
            read_time(frame, {});
        }
        take_status(frame);
    } else if (frame.type == SIMROB_SAMPLE && is_new && sensors_ && clock.is_known()) {
        const Micros stamp = clock.read_sample(frame, now);
        if (const std::string fault = sensors_->take(frame, stamp, now); !fault.empty()) fail(fault);
    }
}

void HostSession::take_status(SimrobFrame frame) {
    const std::uint8_t state = simrob_read_u8(&frame);
    if (frame.is_cut_short || phase_ == Phase::greeted) return;
    if (state == SIMROB_STATE_RUNNING) {
        phase_ = std::max(phase_, Phase::running);
        return;
    }
    if (state == SIMROB_STATE_GREETED && phase_ != Phase::running) return;  // START is still on its way

    has_device_ended_ = has_device_ended_ || state == SIMROB_STATE_ENDED;
    if (state == SIMROB_STATE_TIMED_OUT) {
        fail(
            fmt::format("the robot stopped itself, because no command reached it in time for {} ms. Check the cable or "
                        "the radio; on slow Wi-Fi, raise --link-timeout",
                        watchdog / 1ms));
    } else if (state == SIMROB_STATE_IDLE) {
        fail(
            "the board restarted, perhaps because its motors draw too much current. Give the motors their own power "
            "supply");
    } else if (!has_device_ended_) {
        fail("another program took over the robot; close it");
    }
    phase_ = Phase::stopped;
}

void HostSession::check_own_pace(Micros now) {
    const Micros gap = now - std::exchange(attended_at_, now);
    if (phase_ != Phase::running) return;
    if (gap > watchdog || now - longest_standstill > trusted_until_) {
        fail(
            "this program was held up, for example by Ctrl-Z, a breakpoint, a paused terminal or a busy computer. "
            "Start it again");
    }
}

void HostSession::check_health(Micros now) {
    if (phase_ == Phase::starting) {
        if (now - started_at_ > longest_start + 2 * watchdog)
            fail("the device answered, but did not start. Check the cable or the radio");
    } else if (const Micros oldest = watchdog + Micros(SIMROB_STATUS_PERIOD_US);
               now - clock.to_host(clock.newest()) > oldest) {
        fail(fmt::format(
            "the link was lost: the newest readings are stale by over {:g} s. Check the cable or the radio, "
            "the robot's power, and that the baud rate is enough for its sensors",
            to_seconds(oldest)));
    } else if (const std::string stale = sensors_->find_stale(now, watchdog); !stale.empty()) {
        fail(stale);
    }
}

std::string HostSession::poll(Micros now) {
    check_own_pace(now);
    if (phase_ == Phase::starting || phase_ == Phase::running) check_health(now);
    if (now < due_at_) return out_.take();
    due_at_ = now + (phase_ == Phase::greeting ? between_greetings : between_commands);
    if (phase_ == Phase::greeting) out_.write(SIMROB_HELLO);
    if (phase_ == Phase::starting) {
        const DriveSpec& drive = robot_.drive;
        out_.write(SIMROB_START, drive.max_wheel_speed(), drive.max_steer + std::abs(drive.steer_offset),
                   static_cast<std::uint16_t>(watchdog / 1ms));
    }
    if ((phase_ == Phase::starting || phase_ == Phase::running) && clock.is_known()) write_command(now);
    if (phase_ == Phase::stopping) write_stop(now);
    return out_.take();
}

void HostSession::write_command(Micros now) {
    const MotorCommand command = now <= trusted_until_ ? command_ : MotorCommand{.steer = command_.steer};
    out_.write(SIMROB_COMMAND, command.left, command.right, command.steer, clock.to_device(now));
    for (const auto& [part, values] : servo_targets_) {
        out_.write(SIMROB_ACTUATE, numbers_[part], values);
    }
}

void HostSession::write_stop(Micros now) {
    if (!stopping_since_) stopping_since_ = now;
    out_.write(SIMROB_STOP, static_cast<std::uint8_t>(stop_reason_), stop_note_);
    if (now - *stopping_since_ < longest_stop + 2 * watchdog) return;
    is_stop_confirmed_ = false;
    phase_ = Phase::stopped;
}

void HostSession::check_device(std::vector<std::string>& warnings) {
    numbers_ = device_.match(robot_, warnings);
    if (watchdog != Micros(SIMROB_WATCHDOG_US) && watchdog > device_.longest_watchdog)
        throw LinkError(
            "the device's firmware does not support that --link-timeout; upload the firmware again, or leave the "
            "option out");
    out_.set_wide(device_.is_wide);
}

void HostSession::start(Micros now) {
    sensors_.emplace(robot_, drive_, numbers_, now);
    if (phase_ != Phase::greeted) return;
    phase_ = Phase::starting;
    command_.steer = -robot_.drive.steer_offset;
    started_at_ = due_at_ = now;
}

void HostSession::command(const MotorCommand& command) {
    command_ = command;

    due_at_ = {};
}

void HostSession::actuate(const Actuation& actuation) {
    if (phase_ != Phase::running) return;
    const ActuatorSpec& spec = robot_.actuators[actuation.actuator];
    std::vector<double> values = actuation.values;
    for (double& value : values) {
        value = std::clamp(value, spec.least, spec.most);
    }
    const std::size_t part = robot_.sensors.size() - 1 + actuation.actuator;
    if (spec.holds()) {
        servo_targets_[part] = values;
        due_at_ = {};
    } else {
        out_.write(SIMROB_ACTUATE, numbers_[part], values);
    }
}

void HostSession::stop(SimrobStopReason reason, const std::string& note) {
    if (phase_ >= Phase::stopping) return;
    phase_ = phase_ < Phase::starting ? Phase::stopped : Phase::stopping;
    stop_reason_ = reason;
    stop_note_ = note;
    due_at_ = {};
}

void HostSession::fail(const std::string& reason) {
    if (phase_ >= Phase::stopping) return;
    failure_ = reason;
    stop(SIMROB_STOP_LINK);
}

}  // namespace simrob::host

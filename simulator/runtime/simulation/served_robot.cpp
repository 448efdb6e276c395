#include "runtime/simulation/served_robot.hpp"

#include "core/episode/episode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace simrob::host {

ServedRobot::ServedRobot(Simulation& simulation, Simulation::Observer observer)
    : simulation_(simulation),
      observer_(std::move(observer)),
      model_(simulation.episode().describe(0)),
      parts_(parts_of(model_)),
      sent_counts_(model_.sensors.size()) {
    for (const Part& part : parts_) {
        c_parts_.push_back({static_cast<std::uint8_t>(part.role), part.name.c_str(), part.kind.c_str(),
                            static_cast<std::uint16_t>(part.value_count), part.ticks});
    }
    const DriveSpec& drive = model_.drive;
    setup_ = {.name = model_.name.c_str(),
              .drive = drive.type.c_str(),
              .max_wheel_speed = drive.max_wheel_speed(),
              .max_steer = drive.max_steer + std::abs(drive.steer_offset),
              .parts = c_parts_.data(),
              .part_count = static_cast<std::uint8_t>(c_parts_.size()),
              .buffer = frame_buffer_.data(),
              .buffer_size = frame_buffer_.size(),
              .user = this,
              .wide = true};
    setup_.put = [](void* self, std::uint8_t byte) {
        static_cast<ServedRobot*>(self)->output_ += static_cast<char>(byte);
    };
    setup_.actuate = [](void* self, std::uint8_t part, SimrobFrame* values) {
        static_cast<ServedRobot*>(self)->take_actuation(part, *values);
    };
    setup_.stopped = [](void* self, std::uint8_t reason, const char* note, std::size_t length) {
        static_cast<ServedRobot*>(self)->take_stop(reason, std::string(note, length));
    };
    simrob_device_init(&device_, &setup_);
}

void ServedRobot::receive(std::string_view bytes) {
    for (const char byte : bytes) {
        simrob_device_receive(&device_, static_cast<std::uint8_t>(byte), stamp());
        if (!started_at_ && device_.state == SIMROB_STATE_RUNNING) {
            started_at_ = now_;
            send_new_samples();
        }
    }
    if (!bytes.empty()) obey();
}

void ServedRobot::obey() {
    if (!started_at_ || is_braking_ || simulation_.done()) return;
    if (device_.state != SIMROB_STATE_RUNNING) {
        fault_ = {Outcome::link_error,
                  fmt::format("the link was lost, and it stopped its motors at {:.2f} s", simulation_.time())};
        brake(Progress::gave_up);
        return;
    }
    const DriveSpec& drive = model_.drive;
    Command command{Command::Form::steer, device_.left * drive.wheel_radius, device_.steer + drive.steer_offset};
    if (drive.max_steer == 0) {
        command = {Command::Form::wheels};
        for (std::size_t wheel = 0; wheel < drive.wheel_count; ++wheel) {
            command.wheel_speeds.push_back(wheel % 2 == 0 ? device_.left : device_.right);
        }
    }
    simulation_.control().apply(0, {.command = command});
}

void ServedRobot::brake(Progress progress, std::optional<Report> report) {
    is_braking_ = true;
    simulation_.control().apply(0, {.progress = progress, .report = std::move(report)});
}

void ServedRobot::take_actuation(std::uint8_t part, SimrobFrame& values) {
    Actuation actuation{part - (model_.sensors.size() - 1), std::vector<double>(simrob_reals_left(&values))};
    std::ranges::generate(actuation.values, [&] { return simrob_read_real(&values); });
    if (!actuation.values.empty() && !is_braking_) simulation_.control().apply(0, {.actuations = {actuation}});
}

void ServedRobot::take_stop(std::uint8_t reason, const std::string& state) {
    if (is_braking_) return;
    const std::string when = fmt::format("the host stopped it at {:.2f} s", simulation_.time());
    if (reason == SIMROB_STOP_FAILED) fault_ = {Outcome::controller_error, when + ", since its controller had failed"};
    if (reason == SIMROB_STOP_LINK) fault_ = {Outcome::link_error, when + ", since the link had failed"};
    was_cut_short_ = reason == SIMROB_STOP_USER;
    brake(reason == SIMROB_STOP_GAVE_UP ? Progress::gave_up : Progress::done, Report{state});
}

void ServedRobot::run_until(Micros time) {
    now_ = time;
    while (started_at_ && !simulation_.done() && *started_at_ + to_micros(simulation_.time()) < time) {
        simulation_.substep(observer_);
        send_new_samples();
    }
    if (started_at_ && simulation_.done() && device_.state != SIMROB_STATE_ENDED && !fault_)
        simrob_device_end(&device_, stamp());
    simrob_device_update(&device_, stamp());
    if (device_.state == SIMROB_STATE_TIMED_OUT) obey();
}

void ServedRobot::send_sample(std::size_t part, double time, std::span<const double> values) {
    const auto taken_at = static_cast<std::uint32_t>((*started_at_ + to_micros(time)).count());
    simrob_device_send_sample(&device_, static_cast<std::uint8_t>(part), taken_at, values.data(), values.size());
}

void ServedRobot::send_new_samples() {
    const std::span<const Reading> readings = simulation_.episode().read(0);
    const auto is_new = [&](std::size_t i) {
        return std::exchange(sent_counts_[i], readings[i].count) != readings[i].count;
    };
    if (is_new(readings.size() - 1)) {
        const Odometry& odometry = simulation_.episode().odometry(0);
        const double servo_angle = odometry.mean_steer() - model_.drive.steer_offset;
        for (std::size_t part = readings.size() - 1 + model_.actuators.size(); part < parts_.size(); ++part) {
            send_sample(
                part, readings.back().time,
                parts_[part].kind == steering_kind ? std::span(&servo_angle, 1) : std::span(odometry.wheel_angles()));
        }
    }
    for (std::size_t i = 0; i + 1 < readings.size(); ++i) {
        if (is_new(i)) send_sample(i, readings[i].time, readings[i].values);
    }
}

void ServedRobot::hang_up() {
    if (started_at_) return;
    is_abandoned_ = true;
    fault_ = {Outcome::link_error, "the host left without starting it"};
}

Result ServedRobot::result() const {
    Result result = simulation_.result();
    RobotResult& robot = result.robots.front();
    if (was_cut_short_ && robot.outcome == Outcome::done) robot.outcome = Outcome::timeout;
    if (fault_) std::tie(robot.outcome, robot.reason) = *fault_;
    result.outcome = std::max(result.outcome, robot.outcome);
    return result;
}

}  // namespace simrob::host

#include "runtime/ros/ros_robot.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "core/model/schedule.hpp"
#include "io/ros/cdr.hpp"
#include "io/ros/geometry.hpp"
#include "runtime/platform/link_error.hpp"
#include "runtime/ros/finding.hpp"

namespace simrob::host::ros {
namespace {

constexpr std::chrono::milliseconds between_looks{2};
constexpr double between_commands = 0.045;  // s

/// How long a sensor may be silent, besides the link's own time limit.
double patience_for(const SensorSpec& sensor) {
    constexpr double usual_rate = 10;  // Hz; wheels and joints need not keep up with a quick controller
    const bool is_stated = !sensor.is_feedback() && sensor.kind != "odometry" && sensor.kind != "encoder";
    return 4 / (is_stated ? sensor.rate : std::min(sensor.rate, usual_rate));
}

}  // namespace

RosRobot::RosRobot(DrivePlan plan, const Settings& settings, std::function<bool()> should_stop,
                   std::vector<std::string>& warnings)
    : plan_(std::move(plan)), should_stop_(std::move(should_stop)) {
    RobotTopics topics(plan_.robot, settings.names);
    node_ = join_network(settings.network);
    velocity_topic_ = find_robot(*node_, topics, settings, should_stop_, warnings);
    node_->advertise(velocity_topic_);
    std::ranges::for_each(topics.actuators, [&](const Topic& topic) { node_->advertise(topic); });
    subscriber_.emplace(std::move(topics));
    hear_every_sensor();
    if (const std::string twins = find_twins(); !twins.empty()) throw LinkError(twins);
    std::ranges::copy(subscriber_->take_notes(), std::back_inserter(warnings));
    readings_ = subscriber_->readings();
}

void RosRobot::hear_every_sensor() {
    constexpr double settling = 0.3;  // s; the fixed frames, which say how to read the others, come meanwhile
    std::this_thread::sleep_for(std::chrono::duration<double>(settling));
    const double deadline = now() + 3 + std::ranges::max(plan_.robot.sensors | std::views::transform(patience_for));
    const std::vector<Reading>& readings = subscriber_->readings();
    while (std::ranges::count(readings, 0U, &Reading::count) > 0 && now() < deadline && !should_stop_()) {
        std::this_thread::sleep_for(between_looks);
        take_messages();
    }
    std::vector<std::string> silent;
    for (std::size_t i = 0; i < readings.size(); ++i) {
        if (readings[i].count == 0) silent.push_back(subscriber_->explain_silence(i));
    }
    if (!silent.empty())
        throw LinkError(fmt::format("the ROS 2 robot does not give all readings:\n  {}\nCheck its drivers",
                                    fmt::join(silent, "\n  ")));
}

void RosRobot::take_messages() {
    std::vector<Received> messages = node_->receive();
    std::ranges::stable_partition(messages, [](const Received& one) { return one.topic.type == type_of<TFMessage>(); });
    messages_received_ += messages.size();
    for (const auto& [topic, bytes] : messages) {
        subscriber_->take(topic.name, bytes, now());
    }
}

std::string RosRobot::find_twins() const {
    const Topic& odometry = subscriber_->topics.sensors.back();
    const int robots = node_->count_publishers(odometry);
    if (robots < 2) return {};
    return fmt::format(
        "{} robots publish {}, and all of them would obey the commands. Give each its own ROS_DOMAIN_ID or namespace",
        robots, odometry.name);
}

std::string RosRobot::find_fault() const {
    if (std::string twins = find_twins(); !twins.empty()) return twins;
    if (now() - attended_at_ > plan_.link_timeout || now() > trusted_until_ + plan_.step_budget + 1)
        return "this program was held up, for example by Ctrl-Z, a breakpoint, a paused terminal or a busy computer. "
               "Start it again";
    if (plan_.robot.drive.wheel_count > 0 && !node_->has_subscribers(velocity_topic_))
        return fmt::format("the link was lost: no node subscribes to {} any more. Check the robot's driver",
                           velocity_topic_.name);
    for (std::size_t i = 0; i < plan_.robot.sensors.size(); ++i) {
        const double patience = plan_.link_timeout + patience_for(plan_.robot.sensors[i]);
        if (now() - subscriber_->readings()[i].time <= patience) continue;
        if (subscriber_->has_bad_messages(i)) return "the readings stopped: " + subscriber_->explain_silence(i);
        return fmt::format(
            "the readings stopped: '{}' got no new reading on {} for {:.1f} s. Check the sensor and the radio, lower "
            "its `rate` in the robot file, or raise --link-timeout",
            plan_.robot.sensors[i].name, subscriber_->topics.sensors[i].name, patience);
    }
    return {};
}

void RosRobot::send(bool may_move) {
    sent_at_ = now();
    for (const auto& [actuator, speeds] : joint_speeds_) {
        node_->publish(subscriber_->topics.actuators[actuator],
                       encode(Float64MultiArray{.data = may_move ? speeds : std::vector<double>(speeds.size())}));
    }
    const Twist twist = may_move ? twist_ : Twist();
    // With a stamp of 0, the robot's driver takes the time of arrival. Its clock may differ from ours by any amount.
    node_->publish(velocity_topic_, velocity_topic_.type == type_of<Twist>()
                                        ? encode(twist)
                                        : encode(TwistStamped{{{}, subscriber_->topics.frame("base_link")}, twist}));
}

void RosRobot::attend() {
    take_messages();
    if (!is_stopped_) {
        failure_ = find_fault();
        is_stopped_ = !failure_.empty() || should_stop_();
    }
    attended_at_ = now();
    if (now() - sent_at_ >= between_commands) send(!is_stopped_ && now() <= trusted_until_);
}

void RosRobot::start() {
    take_messages();
    subscriber_->start_here();
    first_tick_at_ = attended_at_ = trusted_until_ = now();
    readings_ = subscriber_->readings();
    attendant_ = std::jthread([this](const std::stop_token& token) {
        for (; !token.stop_requested(); std::this_thread::sleep_for(between_looks)) {
            const std::lock_guard lock(mutex_);
            attend();
        }
    });
    begin_tick();
}

void RosRobot::begin_tick() {
    const Vec2 before(readings_.back().values.data());
    std::unique_lock lock(mutex_);
    readings_ = subscriber_->readings();
    trusted_until_ = now() + std::max(longest_thought, control_period());
    const bool is_stopped = is_stopped_;
    lock.unlock();
    for (Reading& reading : readings_) {
        reading.time = std::clamp(reading.time - first_tick_at_, 0.0, time());
    }
    const std::vector<double>& odometry = readings_.back().values;
    distance_ += (Vec2(odometry.data()) - before).norm();
    const bool is_still = std::abs(odometry[3]) < 2e-3 && std::abs(odometry[4]) < 1e-2;
    ended_ = time() + time_tolerance >= plan_.duration ||
             (released_at_ ? is_still || time() > *released_at_ + longest_braking : is_stopped);
    if (ended_) halt();
}

void RosRobot::advance() {
    const auto due = static_cast<std::uint64_t>((now() - first_tick_at_) * plan_.control_rate);
    if (due > tick_ + 1) skipped_ticks_ += due - tick_ - 1;
    tick_ = std::max(tick_ + 1, due);
    std::unique_lock lock(mutex_);
    trusted_until_ = now() + control_period() + longest_thought;
    while (now() < first_tick_at_ + time() && (released_at_ || !is_stopped_)) {
        lock.unlock();
        std::this_thread::sleep_for(between_looks);
        lock.lock();
    }
    lock.unlock();
    begin_tick();
}

void RosRobot::command(std::size_t /*robot*/, const Command& command) {
    steer_ = plan_.drive->setpoint_for(command).steer;
    const std::lock_guard lock(mutex_);
    twist_ = twist_for(command, plan_.robot);
    if (now() <= trusted_until_ + plan_.step_budget + 1) trusted_until_ = now() + control_period() + longest_thought;
    sent_at_ = -1;
}

void RosRobot::actuate(std::size_t /*robot*/, const Actuation& actuation) {
    const ActuatorSpec& spec = plan_.robot.actuators[actuation.actuator];
    Float64MultiArray message{.data = actuation.values};
    std::ranges::for_each(message.data, [&](double& value) { value = std::clamp(value, spec.least, spec.most); });
    const std::lock_guard lock(mutex_);
    if (spec.kind == "joint_speed") joint_speeds_[actuation.actuator] = message.data;
    if (!is_stopped_) node_->publish(subscriber_->topics.actuators[actuation.actuator], encode(message));
}

void RosRobot::release(std::size_t /*robot*/, Progress /*progress*/) {
    released_at_ = time();
    const std::lock_guard lock(mutex_);
    is_stopped_ = true;
    sent_at_ = -1;
}

void RosRobot::halt() {
    if (!attendant_.joinable()) return;
    attendant_ = {};
    is_stopped_ = true;
    for (int repeat = 0; repeat < 5; ++repeat) {  // for a subscriber that confirms nothing
        send(false);
        std::this_thread::sleep_for(10 * between_looks);
    }
    is_stop_confirmed_ =
        plan_.robot.drive.wheel_count == 0 || (node_->wait_until_delivered(velocity_topic_, 4 * plan_.link_timeout) &&
                                               node_->has_subscribers(velocity_topic_));
}

Snapshot RosRobot::snapshot() const {
    return {.time = time(), .robots = {snapshot_by_odometry(plan_, readings_, steer_, distance_)}};
}

std::string RosRobot::failure() {
    const std::lock_guard lock(mutex_);
    return failure_;
}

std::vector<NamedValue> RosRobot::metrics() {
    const std::lock_guard lock(mutex_);
    return {{"messages_received", static_cast<double>(messages_received_)},
            {"ticks_skipped", static_cast<double>(skipped_ticks_)}};
}

std::vector<std::string> RosRobot::remarks() {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> remarks = subscriber_->take_notes();
    if (skipped_ticks_ > 0)
        remarks.push_back(
            fmt::format("the controller was too slow for {} ticks; lower --control-rate", skipped_ticks_));
    if (!is_stop_confirmed_)
        remarks.emplace_back("the robot did not confirm that it was told to stop. Check that it stands still");
    return remarks;
}

}  // namespace simrob::host::ros

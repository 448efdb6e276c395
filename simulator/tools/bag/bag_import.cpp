#include "tools/bag/bag_import.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/episode/episode.hpp"
#include "core/sensors/odometry.hpp"
#include "io/recording/recording_writer.hpp"
#include "io/ros/cdr.hpp"
#include "io/ros/geometry.hpp"
#include "io/ros/mcap_reader.hpp"
#include "io/ros/robot_subscriber.hpp"
#include "io/scenario/lone_robot.hpp"
#include "runtime/link/remote_robot.hpp"
#include "runtime/simulation/run_report.hpp"
#include "tools/bag/bag_contents.hpp"

namespace simrob::host {
namespace {

void take_first_messages(const BagContents& contents, ros::RobotSubscriber& subscriber, bool are_frames) {
    for (const auto& [topic, messages] : contents.first_messages) {
        for (std::size_t i = 0; i < messages.size() && topic.ends_with("/tf_static") == are_frames; ++i) {
            subscriber.take(topic, messages[i], 0);
        }
    }
}

/// Takes out the sensors that the bag lacks, but for the odometry, and returns the topics of the others.
ros::Names fit_to_bag(RobotModel& robot, const BagContents& contents, ros::Names names, bool is_for_wheels,
                      std::vector<std::string>& warnings) {
    const RobotModel whole = robot;
    ros::RobotTopics topics(whole, names);
    const std::vector<std::size_t> missing = topics.adapt_to(contents.types, warnings);
    std::ranges::for_each(missing, [&](std::size_t sensor) { topics.sensors[sensor].name += "/missing"; });
    ros::RobotSubscriber trial(topics);
    take_first_messages(contents, trial, true);
    take_first_messages(contents, trial, false);
    if (std::ranges::count(trial.readings(), 0U, &Reading::count) == std::ssize(whole.sensors))
        throw InputError(Location::in_file(contents.path),
                         "this holds no odometry, and no readings of that robot's sensors; check --ros-namespace");

    robot.sensors.clear();
    names.topics = {{"cmd_vel", topics.velocity_command(false).name}};
    const std::map<std::string, std::string> joints = std::exchange(names.joints, {});
    std::vector<std::string> lacking;
    for (std::size_t i = 0; i < whole.sensors.size(); ++i) {
        if (is_for_wheels && whole.sensors[i].kind != "encoder" && i + 1 < whole.sensors.size()) continue;
        const bool is_heard = trial.readings()[i].count > 0;
        if (!is_heard) lacking.push_back(whole.sensors[i].name);
        if (!is_heard && std::ranges::count(missing, i) == 0) warnings.push_back(trial.explain_silence(i));
        if (is_heard || i + 1 == whole.sensors.size()) {
            robot.sensors.push_back(whole.sensors[i]);
            names.topics[whole.sensors[i].name] = topics.sensors[i].name;
            for (const std::string& part : topics.parts_of(i)) {
                if (joints.contains(part)) names.joints[part] = joints.at(part);
            }
        }
    }
    for (std::size_t i = 0; i < whole.actuators.size(); ++i) {
        names.topics[whole.actuators[i].name + "/commands"] = topics.actuators[i].name;
    }
    if (!lacking.empty())
        warnings.push_back(
            fmt::format("{} has nothing for {}. If that is on another topic, name it with --ros-topic SENSOR=TOPIC",
                        contents.path.string(), fmt::join(lacking, ", ")));
    return names;
}

/// Samples a bag's messages at the control rate, from when every sensor has been heard.
class BagTicks {
public:
    BagTicks(const DrivePlan& plan, ros::RobotSubscriber& subscriber, RecordingWriter& out, bool has_odometry)
        : plan_(plan), subscriber_(subscriber), out_(out), has_odometry_(has_odometry) {}

    /// In place of the robot's own odometry, whose wheel sizes are unknown. Its first sensor is the encoder.
    void reckon_from_encoder() { reckoned_.emplace(*plan_.drive); }

    void take(const ros::BagMessage& message) {
        if (!origin_) origin_ = message.time;
        now_ = std::max(now_, 1e-9 * static_cast<double>(static_cast<std::int64_t>(message.time - *origin_)));
        constexpr double longest_silence = 10;  // s; a longer one gets no ticks
        if (start_ && now_ - *start_ > next_time() + longest_silence)
            tick_ = static_cast<std::uint64_t>((now_ - *start_) * plan_.control_rate);
        for (; start_ && now_ - *start_ > next_time() + 1e-6; ++tick_) {
            out_.add(snapshot());
        }
        subscriber_.take(message.topic, message.bytes, now_);
        if (message.topic == subscriber_.topics.velocity_command(false).name) take_command(message);
        for (std::size_t i = 0; i < subscriber_.topics.actuators.size(); ++i) {
            if (message.topic == subscriber_.topics.actuators[i].name && message.type == ros::Float64MultiArray::type)
                actuations_.push_back({i, ros::decode<ros::Float64MultiArray>(message.bytes).data});
        }
        if (!start_ && std::ranges::count(subscriber_.readings(), 0U, &Reading::count) == (has_odometry_ ? 0 : 1)) {
            start_ = now_;
            subscriber_.start_here();
        }
    }

    Snapshot snapshot() {
        std::vector<Reading> readings = subscriber_.readings();
        for (Reading& reading : readings) {
            reading.time = std::clamp(reading.time - start_.value_or(0), 0.0, next_time());
        }
        if (!has_odometry_) readings.back() = {std::vector<double>(plan_.robot.sensors.back().value_count), 0, 1};
        if (const Reading& wheels = readings.front(); reckoned_ && wheels.count > 0) {
            if (reckoned_->reading().count == 0 || wheels.time > reckoned_->reading().time)
                reckoned_->update(wheels.time, wheels.values, plan_.robot.sensors.front().property("ticks", 1), 0);
            readings.back() = reckoned_->reading();
        }
        const Vec2 place(readings.back().values.data());
        distance_ += (place - std::exchange(place_, place)).norm();
        RobotSnapshot robot = snapshot_by_odometry(plan_, readings, command_.steer, distance_);
        robot.command = command_;
        robot.actuations = std::exchange(actuations_, {});
        return {.time = next_time(), .robots = {robot}};
    }

private:
    double next_time() const { return static_cast<double>(tick_) / plan_.control_rate; }

    void take_command(const ros::BagMessage& message) {
        const bool is_stamped = message.type == ros::TwistStamped::type;
        if (!is_stamped && message.type != ros::Twist::type) return;
        command_ = ros::command_for(
            is_stamped ? ros::decode<ros::TwistStamped>(message.bytes).twist : ros::decode<ros::Twist>(message.bytes),
            plan_.robot.drive, command_);
    }

    const DrivePlan& plan_;
    ros::RobotSubscriber& subscriber_;
    RecordingWriter& out_;
    bool has_odometry_;
    std::optional<std::uint64_t> origin_;  ///< ns
    double now_ = 0;                       ///< since then
    std::optional<double> start_;
    std::uint64_t tick_ = 0;
    Command command_;
    std::vector<Actuation> actuations_;  ///< since the last tick
    std::optional<Odometry> reckoned_;
    Vec2 place_ = Vec2::Zero();
    double distance_ = 0;
};

/// Returns whether the bag has commands.
bool convert_bag(const std::filesystem::path& bag, const BagReading& how, const std::filesystem::path& out,
                 AssetCache& assets, std::vector<std::string>& warnings) {
    const BagContents contents(bag);
    if (!contents.is_whole) warnings.push_back(bag.string() + " was cut short, so its end is missing");
    ros::Names names = how.names;
    if (names.name_space.empty()) names.name_space = contents.only_namespace();
    const Episode nominal(draw_lone_robot(how.robot ? *how.robot : contents.guess_robot(names), {}, 1, assets));
    DrivePlan plan{.robot = nominal.describe(0),
                   .drive = nominal.vehicle(0).chassis.drive.get(),
                   .control_rate = nominal.scenario().control_rate,
                   .limbs = nominal.vehicle(0).limbs};
    names = fit_to_bag(plan.robot, contents, names, how.is_for_wheels, warnings);
    ros::RobotSubscriber subscriber(ros::RobotTopics(plan.robot, names));
    take_first_messages(contents, subscriber, true);

    RunDescription run = describe_run({.scenario = bag.string()}, nominal);
    run.robots = {plan.robot};
    run.is_real = true;
    RecordingWriter recording(out, run, {}, assets.files());
    BagTicks ticks(plan, subscriber, recording, contents.types.contains(subscriber.topics.sensors.back().name));
    if (how.is_for_wheels && plan.robot.sensors.size() > 1 && plan.robot.drive.max_steer == 0) {
        ticks.reckon_from_encoder();
    } else if (how.is_for_wheels) {
        warnings.emplace_back(
            "the fit depends on the bag's odometry, so it is right only if the robot file has the sizes that the "
            "robot's driver used");
    }
    ros::read_bag(bag, [&](const ros::BagMessage& message) { ticks.take(message); });
    Snapshot last = ticks.snapshot();
    last.robots.front().progress = Progress::done;
    const RunReport report{{Outcome::done, {{plan.robot.name, Outcome::done}}}, last, {&plan.robot}, run.seed};
    recording.finish(last, report.summary());
    std::ranges::copy(subscriber.take_notes(), std::back_inserter(warnings));
    const auto is_in_bag = [&](const ros::Topic& topic) { return contents.types.contains(topic.name); };
    return is_in_bag(subscriber.topics.velocity_command(false)) ||
           std::ranges::any_of(subscriber.topics.actuators, is_in_bag);
}

}  // namespace

RecordingFile::RecordingFile(const std::filesystem::path& file, const BagReading& how, AssetCache& assets,
                             std::vector<std::string>& warnings)
    : path(file) {
    if (!ros::is_bag(file)) return;
    path = scratch_.emplace().path() / "bag.db";
    try {
        has_commands = convert_bag(file, how, path, assets, warnings);
    } catch (const ros::BadMessage& error) {
        throw InputError(Location::in_file(file), error.what());
    }
}

}  // namespace simrob::host

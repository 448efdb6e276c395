#include "tools/bag/bag_export.hpp"

#include "io/recording/recording_reader.hpp"
#include "io/ros/cdr.hpp"
#include "io/ros/geometry.hpp"
#include "io/ros/mcap_writer.hpp"
#include "io/ros/robot_publisher.hpp"
#include "runtime/platform/whole_file.hpp"

namespace simrob::host {
namespace {

void publish_commands(const ros::RobotTopics& topics, const RobotSnapshot& now, const ros::Publish& publish) {
    const Command command = now.progress == Progress::running ? now.command : Command();
    if (topics.robot.drive.wheel_count > 0)
        publish(topics.velocity_command(false), ros::encode(ros::twist_for(command, topics.robot)));
    for (const auto& [actuator, values] : now.actuations) {
        publish(topics.actuators.at(actuator), ros::encode(ros::Float64MultiArray{.data = values}));
    }
}

/// From the world's frame to that of the odometry, as a perfect localiser would give it.
ros::TransformStamped true_correction(const ros::RobotTopics& topics, const RobotSnapshot& now, double time) {
    const std::vector<double>& odometry = now.readings.back().values;
    const Pose believed{{odometry.at(0), odometry.at(1), 0}, rotation_from(odometry.at(2))};
    return {{ros::stamp_at(ros::to_nanoseconds(time)), "map"},
            topics.frame("odom"),
            ros::to_transform(now.links.front() * believed.relative({}))};
}

}  // namespace

std::uint64_t export_bag(const std::filesystem::path& recording, const std::filesystem::path& out) {
    RecordingReader reader(recording);
    const Snapshot& now = reader.snapshot();
    std::vector<ros::RobotPublisher> publishers = ros::make_publishers(reader.robots(), {});
    DraftFile draft(out);
    ros::McapWriter bag(draft);
    bag.add(ros::transforms_topic(true), 0, ros::fixed_frames_message(publishers));
    const ros::Publish publish = [&](const ros::Topic& topic, const std::string& bytes) {
        bag.add(topic, ros::to_nanoseconds(now.time), bytes);
    };
    while (reader.next()) {
        publish(ros::clock_topic(), ros::encode(ros::Clock{ros::stamp_at(ros::to_nanoseconds(now.time))}));
        ros::TFMessage truth;
        for (std::size_t robot = 0; robot < publishers.size(); ++robot) {
            const ros::RobotTopics& topics = publishers[robot].topics;
            publishers[robot].publish_news(now.robots[robot], now.time, publish);
            if (reader.is_tick()) publish_commands(topics, now.robots[robot], publish);
            if (!reader.run().is_real) truth.transforms.push_back(true_correction(topics, now.robots[robot], now.time));
        }
        if (!truth.transforms.empty()) publish(ros::transforms_topic(false), ros::encode(truth));
    }
    const std::uint64_t count = bag.finish();
    sync_and_publish(draft);
    return count;
}

}  // namespace simrob::host

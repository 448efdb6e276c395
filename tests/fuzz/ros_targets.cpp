// What a ROS 2 robot or a bag can send.
#include "core/episode/episode.hpp"
#include "fuzz/sandbox.hpp"
#include "io/ros/cdr.hpp"
#include "io/ros/robot_publisher.hpp"
#include "io/ros/robot_subscriber.hpp"

namespace simrob::host::fuzz {
namespace {

const Episode& robot_at_rest() {
    static const Episode episode(draw_scenario(R"(
robots:
  - model: burger
    sensors: [{name: front, type: sonar}, {name: north, type: compass}, {name: eye, type: camera, width: 8}])"));
    return episode;
}

/// A topic, a line break and a message.
void read_message(const std::string& input) {
    ros::RobotSubscriber subscriber(ros::RobotTopics(robot_at_rest().describe(0), {}));
    const std::size_t end = input.find('\n');
    subscriber.take(input.substr(0, end), std::string_view(input).substr(end + 1), 0);
    for (std::size_t sensor = 0; sensor < subscriber.readings().size(); ++sensor) {
        if (subscriber.has_bad_messages(sensor)) throw ros::BadMessage(subscriber.explain_silence(sensor));
    }
}

Inputs message_seeds() {
    std::vector<ros::RobotPublisher> publishers = ros::make_publishers({&robot_at_rest().describe(0)}, {});
    Inputs seeds{"/tf_static\n" + ros::fixed_frames_message(publishers)};
    publishers[0].publish_news(
        robot_at_rest().snapshot().robots[0], 0,
        [&](const ros::Topic& topic, const std::string& bytes) { seeds.push_back(topic.name + '\n' + bytes); });
    return seeds;
}

}  // namespace

std::vector<Target> ros_targets() {
    return {{"ros_message", accepts<ros::BadMessage, read_message>, message_seeds}};
}

}  // namespace simrob::host::fuzz

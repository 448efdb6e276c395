#include "runtime/ros/finding.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/ros/cdr.hpp"
#include "runtime/platform/link_error.hpp"

namespace simrob::host::ros {
namespace {

using namespace std::chrono_literals;

TopicTypes published_among(const std::vector<Endpoint>& endpoints) {
    TopicTypes offered;
    for (const Endpoint& endpoint : endpoints) {
        if (endpoint.is_publisher) offered.emplace(endpoint.topic, endpoint.type);
    }
    return offered;
}

bool is_taken(const Topic& topic, const std::vector<Endpoint>& endpoints) {
    return std::ranges::any_of(endpoints, [&](const Endpoint& other) {
        return !other.is_publisher && other.topic == topic.name && other.type == topic.type->name;
    });
}

Topic velocity_topic(const RobotTopics& topics, const Settings& settings, const std::vector<Endpoint>& endpoints) {
    return topics.velocity_command(settings.is_stamped.value_or(is_taken(topics.velocity_command(true), endpoints) &&
                                                                !is_taken(topics.velocity_command(false), endpoints)));
}

std::vector<std::string> find_missing(RobotTopics& topics, const Settings& settings,
                                      const std::vector<Endpoint>& endpoints, std::vector<std::string>& notes) {
    const TopicTypes offered = published_among(endpoints);
    std::vector<std::string> missing;
    std::ranges::transform(topics.adapt_to(offered, notes), std::back_inserter(missing),
                           [&](std::size_t sensor) { return topics.explain_missing(sensor, offered); });
    const Topic velocity = velocity_topic(topics, settings, endpoints);
    if (topics.robot.drive.wheel_count > 0 && !is_taken(velocity, endpoints))
        missing.push_back(fmt::format("no node subscribes to a {} on {}",
                                      settings.is_stamped ? velocity.type->name : "Twist or a TwistStamped",
                                      velocity.name));
    return missing;
}

/// Until all is there, and no more has turned up for a moment. A sensor that needs another topic waits longer.
std::vector<Endpoint> await_endpoints(Node& node, const RobotTopics& topics, const Settings& settings,
                                      const std::function<bool()>& should_stop) {
    constexpr auto pause = 50ms;
    std::vector<Endpoint> endpoints;
    for (auto waited = 0ms, calm = 0ms; waited < 5s && !should_stop(); waited += pause) {
        std::this_thread::sleep_for(pause);
        const std::size_t before = std::exchange(endpoints, node.discover()).size();
        calm = before == endpoints.size() ? calm + pause : 0ms;
        RobotTopics trial = topics;
        std::vector<std::string> notes;
        if (find_missing(trial, settings, endpoints, notes).empty() && calm >= (notes.empty() ? 200ms : 1000ms)) break;
    }
    return endpoints;
}

}  // namespace

Topic find_robot(Node& node, RobotTopics& topics, const Settings& settings, const std::function<bool()>& should_stop,
                 std::vector<std::string>& warnings) {
    const std::vector<Endpoint> endpoints = await_endpoints(node, topics, settings, should_stop);
    if (endpoints.empty()) {
        throw LinkError(fmt::format(
            "no robot answers in {}. Check that it is on, and its ROS_DOMAIN_ID{}", settings.network.to_text(),
            settings.network.is_local() ? ". To reach another computer, add --ros-peer ADDRESS or --ros-interface NAME"
                                        : ""));
    }
    if (const std::vector<std::string> missing = find_missing(topics, settings, endpoints, warnings);
        !missing.empty()) {
        throw LinkError(fmt::format(
            "the ROS 2 robot does not match the robot file:\n  {}\nGive its namespace as in --link ros2:NAME, name "
            "another topic with --ros-topic SENSOR=TOPIC, or take a sensor out of the robot file",
            fmt::join(missing, "\n  ")));
    }
    for (const Topic& topic : topics.sensors) {  // reliably if it can be, since a large image would lose pieces
        node.subscribe(topic, std::ranges::all_of(endpoints, [&](const Endpoint& other) {
                           return !other.is_publisher || other.topic != topic.name || other.is_reliable;
                       }));
    }
    const TopicTypes offered = published_among(endpoints);
    for (const std::string& name : {std::string("/tf_static"), "/" + topics.frame("tf_static")}) {
        if (offered.contains(name)) node.subscribe({name, type_of<TFMessage>(), true}, true);
    }
    Topic velocity = velocity_topic(topics, settings, endpoints);
    if (offered.contains(velocity.name))
        warnings.push_back(fmt::format("another node also publishes {}, and the robot may obey both", velocity.name));
    return velocity;
}

}  // namespace simrob::host::ros

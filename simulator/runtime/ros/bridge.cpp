#include "runtime/ros/bridge.hpp"

#include "core/episode/episode.hpp"
#include "io/ros/cdr.hpp"
#include "io/ros/geometry.hpp"
#include "runtime/control/control_loop.hpp"
#include "runtime/simulation/run_report.hpp"

namespace simrob::host::ros {

Bridge::Bridge(Simulation& simulation, const Settings& settings, const std::vector<bool>& manual)
    : simulation_(simulation),
      is_stamped_(settings.is_stamped),
      publishers_(make_publishers(models_of(simulation.episode()), settings.names)),
      node_(join_network(settings.network)) {
    node_->publish(transforms_topic(true), fixed_frames_message(publishers_));
    for (std::size_t robot = 0; robot < manual.size(); ++robot) {
        if (!manual[robot]) continue;
        driven_.push_back({robot});
        const RobotTopics& topics = publishers_[robot].topics;
        if (topics.robot.drive.wheel_count > 0)
            node_->subscribe(topics.velocity_command(is_stamped_.value_or(false)), false);
        std::ranges::for_each(topics.actuators, [&](const Topic& topic) { node_->subscribe(topic, false); });
    }
}

/// It takes the stamped type too only once somebody sends that, since ROS's tools balk at a topic with two.
void Bridge::follow_publishers() {
    constexpr double between_searches = 0.2;  // s
    if (is_stamped_ || simulation_.time() - looked_at_ < between_searches) return;
    looked_at_ = simulation_.time();
    for (const Endpoint& other : node_->discover()) {
        for (const Driven& driven : driven_) {
            const Topic stamped = publishers_[driven.robot].topics.velocity_command(true);
            if (other.is_publisher && other.topic == stamped.name && other.type == stamped.type->name)
                node_->subscribe(stamped, false);
        }
    }
}

void Bridge::obey(Driven& driven, const Twist& twist) {
    const DriveSpec& drive = publishers_[driven.robot].topics.robot.drive;
    if (drive.wheel_count == 0 || !std::isfinite(twist.linear.x + twist.linear.y + twist.angular.z)) return;
    driven.command = command_for(twist, drive, driven.command);
    driven.commanded_at = simulation_.time();
    simulation_.control().apply(driven.robot, {.command = driven.command});
}

void Bridge::take(const Received& message, Driven& driven) {
    const auto& [topic, bytes] = message;
    const RobotTopics& topics = publishers_[driven.robot].topics;
    if (topic.name == topics.velocity_command(false).name)
        obey(driven, topic.type == type_of<Twist>() ? decode<Twist>(bytes) : decode<TwistStamped>(bytes).twist);
    for (std::size_t i = 0; i < topics.actuators.size(); ++i) {
        if (topics.actuators[i].name != topic.name) continue;
        const std::vector<double> values = decode<Float64MultiArray>(bytes).data;
        if (!values.empty() && values.size() <= topics.robot.actuators[i].value_count &&
            std::ranges::all_of(values, [](double value) { return std::isfinite(value); }))
            simulation_.control().apply(driven.robot, {.actuations = {{i, values}}});
    }
}

void Bridge::exchange() {
    const double time = simulation_.time();
    node_->publish(clock_topic(), encode(Clock{stamp_at(to_nanoseconds(time))}));
    std::optional<Snapshot> now;
    for (std::size_t robot = 0; robot < publishers_.size(); ++robot) {
        if (!publishers_[robot].has_news(simulation_.episode().read(robot))) continue;
        if (!now) now = simulation_.snapshot();
        publishers_[robot].publish_news(now->robots[robot], time, std::bind_front(&Node::publish, node_.get()));
    }

    follow_publishers();
    for (const Received& message : node_->receive()) {
        try {
            std::ranges::for_each(driven_, [&](Driven& driven) { take(message, driven); });
        } catch (const BadMessage&) {
            continue;  // as a robot's driver would
        }
    }
    constexpr double command_timeout = 0.5;  // s, as in ros2_control
    for (Driven& driven : driven_) {
        if (!driven.commanded_at || time - *driven.commanded_at <= command_timeout) continue;
        obey(driven, {});
        driven.commanded_at.reset();
    }
}

}  // namespace simrob::host::ros

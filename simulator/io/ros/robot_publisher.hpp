// A robot's readings as ROS 2 messages, with the frames of REP 105.
#pragma once

#include <functional>
#include <span>

#include "core/model/snapshot.hpp"
#include "io/ros/messages.hpp"
#include "io/ros/topics.hpp"

namespace simrob::host::ros {

using Publish = std::function<void(const Topic& topic, const std::string& bytes)>;

class RobotPublisher {
public:
    explicit RobotPublisher(RobotTopics where) : topics(std::move(where)), counts_(topics.sensors.size()) {}

    const RobotTopics topics;

    /// Appends the frames that are fixed to its body.
    void add_fixed_frames(TFMessage& message) const;
    /// Whether `publish_news` would have any.
    bool has_news(std::span<const Reading> readings) const;
    /// Each sample that it has not published yet.
    void publish_news(const RobotSnapshot& now, double time, const Publish& publish);

private:
    Header header(double time, const std::string& frame) const;
    std::string frame_of(const SensorSpec& sensor) const;
    void add_sensor_frame(TFMessage& message, const SensorSpec& sensor, const Pose& on_robot, double time) const;
    void publish_sample(std::size_t sensor, const Reading& reading, const Publish& publish) const;
    void publish_image(std::size_t sensor, const Reading& reading, const Publish& publish) const;
    void publish_odometry(const Reading& reading, const Publish& publish);
    void publish_joints(const std::vector<Reading>& readings, double time, const Publish& publish) const;

    std::vector<std::uint64_t> counts_;
    Reading last_odometry_;
};

/// With several robots, each gets its name as a further namespace.
std::vector<RobotPublisher> make_publishers(const std::vector<const RobotModel*>& robots, const Names& names);
std::string fixed_frames_message(const std::vector<RobotPublisher>& publishers);

}  // namespace simrob::host::ros

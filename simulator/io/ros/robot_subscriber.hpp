// ROS 2 messages as the readings that a robot's description promises its controller.
#pragma once

#include <set>
#include <utility>

#include "io/ros/frame_tree.hpp"
#include "io/ros/topics.hpp"

namespace simrob::host::ros {

class RobotSubscriber {
public:
    explicit RobotSubscriber(RobotTopics where)
        : topics(std::move(where)), readings_(topics.sensors.size()), sources_(topics.sensors.size()) {}

    const RobotTopics topics;

    /// Of a sensor's topic or /tf_static; any other is ignored, and so is a message that is no newer than the last.
    /// One that cannot be converted is no sample.
    void take(const std::string& topic, std::string_view bytes, double time);
    /// Odometry and encoders count from here on.
    void start_here();

    /// One that has not been heard has a count of 0.
    const std::vector<Reading>& readings() const { return readings_; }
    /// Whether its last message could not be converted.
    bool has_bad_messages(std::size_t sensor) const { return !sources_[sensor].problem.empty(); }
    /// Why a sensor has not been heard.
    std::string explain_silence(std::size_t sensor) const;
    /// What it has had to convert since the last call. It says each thing once.
    std::vector<std::string> take_notes() { return std::exchange(new_notes_, {}); }

private:
    struct Source {
        Time stamp;
        std::vector<double> zeros;  ///< of an encoder
        std::string problem;        ///< with its last message
    };

    bool convert(std::size_t sensor, std::string_view bytes);
    bool is_newer(std::size_t sensor, const Header& header);
    /// From the described frame of the sensor to that of its messages.
    Mat3 rotation_to(const std::string& frame, const SensorSpec& sensor);
    void check_direction(const std::string& frame, const SensorSpec& sensor) const;
    double as_range(double range, double least, double most, const SensorSpec& sensor);
    std::vector<double> convert_scan(const LaserScan& scan, const SensorSpec& sensor);
    void convert_odometry(const Odometry& message);
    bool convert_joints(const JointState& message, std::size_t sensor);
    void note(const SensorSpec& sensor, const char* subject, const std::string& text);

    std::vector<Reading> readings_;
    std::vector<Source> sources_;
    FrameTree frames_;
    Pose odometry_origin_;
    Pose odometry_pose_;  ///< in the robot's own odom frame
    std::set<std::string> joint_names_;
    std::set<std::string> noted_;
    std::vector<std::string> new_notes_;
};

}  // namespace simrob::host::ros

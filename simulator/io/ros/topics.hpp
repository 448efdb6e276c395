// The topics, frames and joint names under which ROS 2 knows a robot's sensors and actuators.
#pragma once

#include <map>

#include "core/model/robot.hpp"

namespace simrob::host::ros {

struct MessageType;

struct Topic {
    std::string name;  ///< from the root, as in /robot/scan
    const MessageType* type = nullptr;
    bool is_latched = false;  ///< its last message is kept for those who come later
};

/// What the user has chosen in place of the usual names.
struct Names {
    std::string name_space;
    std::map<std::string, std::string> topics;  ///< by the name of a sensor or an actuator, or by the usual topic
    std::map<std::string, std::string> joints;  ///< by the name of a wheel or a joint
};

/// The types of topics, by name.
using TopicTypes = std::multimap<std::string, std::string>;

Topic clock_topic();
Topic transforms_topic(bool are_static);

/// With only the letters that a topic may have.
std::string as_ros_name(std::string name);

class RobotTopics {
public:
    /// `model` must outlive it. Throws InputError for a choice that fits nothing.
    RobotTopics(const RobotModel& model, Names chosen);

    const RobotModel& robot;
    const Names names;
    std::vector<Topic> sensors;  ///< as in the model. Encoders and joints share one
    std::vector<Topic> actuators;

    Topic velocity_command(bool is_stamped) const;
    /// It starts with the namespace, so that several robots can share one tree.
    std::string frame(const std::string& name) const;
    /// For each value of an encoder or a joint: its wheel or joint, as the model calls it.
    std::vector<std::string> parts_of(std::size_t sensor) const;
    std::string joint_name(std::size_t sensor, const std::string& part) const;

    /// Moves each sensor whose topic is not offered to the only other of its type, and adds a note. Returns those
    /// that are still without one.
    std::vector<std::size_t> adapt_to(const TopicTypes& offered, std::vector<std::string>& notes);
    /// For such a sensor.
    std::string explain_missing(std::size_t sensor, const TopicTypes& offered) const;

private:
    Topic usual_topic(const SensorSpec& sensor) const;
    std::string resolve(const std::string& own_name, const std::string& usual) const;
    void check_choices() const;
};

}  // namespace simrob::host::ros

// Finds a robot's topics on the network.
#pragma once

#include <functional>

#include "runtime/ros/ros_robot.hpp"

namespace simrob::host::ros {

/// Subscribes to each sensor's topic, which it may change, and returns the one for velocities. Throws LinkError, which
/// names all that is missing.
Topic find_robot(Node& node, RobotTopics& topics, const Settings& settings, const std::function<bool()>& should_stop,
                 std::vector<std::string>& warnings);

}  // namespace simrob::host::ros

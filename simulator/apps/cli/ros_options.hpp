// The options that say where ROS 2 is, and what things are called there.
#pragma once

#include "apps/cli/subcommand.hpp"
#include "runtime/ros/ros_robot.hpp"

namespace simrob::host {

struct RosNameOptions {
    std::string name_space;
    std::vector<std::string> topics;
    std::vector<std::string> joints;

    void add_to(std::vector<Option>& options);
    ros::Names parsed() const;
    bool is_used() const { return !name_space.empty() || !topics.empty() || !joints.empty(); }
};

struct RosOptions {
    RosNameOptions names;
    std::string domain;
    std::string interface;
    std::vector<std::string> peers;
    std::string twist;

    void add_to(std::vector<Option>& options);
    ros::Settings parsed() const;
    /// Throws InputError if any is given. `needed` is the option that would give them a meaning.
    void check_unused(const std::string& needed) const;
};

}  // namespace simrob::host

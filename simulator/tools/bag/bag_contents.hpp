// What a ROS 2 bag holds, and the robot that this suggests.
#pragma once

#include "core/model/value.hpp"
#include "io/ros/topics.hpp"

namespace simrob::host {

struct BagContents {
    /// Throws InputError.
    explicit BagContents(const std::filesystem::path& bag);

    std::filesystem::path path;
    ros::TopicTypes types;
    std::map<std::string, std::vector<std::string>> first_messages;  ///< by topic; all of the fixed frames
    bool is_whole = true;

    /// The one that has odometry, unless that is the root. Throws InputError if several have.
    std::string only_namespace() const;
    /// The keys of a robot with a sensor for each topic of a kind that SimRob has. It adds their topics to `names`.
    Value guess_robot(ros::Names& names) const;
};

}  // namespace simrob::host

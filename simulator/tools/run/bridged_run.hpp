// A simulation that ROS 2 nodes drive.
#pragma once

#include "runtime/ros/ros_robot.hpp"
#include "tools/run/paced_run.hpp"

namespace simrob::host {

struct BridgeRequest : RunRequest {
    ros::Settings ros;
    double speed = 1;  ///< simulated seconds to a real one
    std::function<bool()> is_interrupted;
};

/// A robot that is given a controller in the overrides runs that. Throws LinkError. `request` must outlive the run.
std::unique_ptr<PacedRun> start_bridged_run(const BridgeRequest& request);

}  // namespace simrob::host

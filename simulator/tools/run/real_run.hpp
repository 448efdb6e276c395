// A controller drives a real robot.
#pragma once

#include "runtime/link/connection.hpp"
#include "runtime/ros/ros_robot.hpp"
#include "tools/run/paced_run.hpp"

namespace simrob::host {

struct DriveRequest : RunRequest {
    bool names_robot = false;  ///< in place of a scenario
    LinkAddress address;
    std::optional<ros::Settings> ros;  ///< in place of that
    double link_timeout = 0.25;        ///< s
    std::optional<double> max_speed;   ///< m/s, of each wheel
    std::function<bool()> is_interrupted;
};

/// Starts the controller, and greets the robot. Throws LinkError. `request` must outlive the run.
std::unique_ptr<PacedRun> start_real_run(const DriveRequest& request);

}  // namespace simrob::host

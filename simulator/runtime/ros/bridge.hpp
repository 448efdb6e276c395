// Makes the robots of a simulation look like real ones to ROS 2 nodes.
#pragma once

#include <simrob/simulation.hpp>

#include "io/ros/robot_publisher.hpp"
#include "runtime/ros/ros_robot.hpp"

namespace simrob::host::ros {

class Bridge {
public:
    /// The robots that are `manual` obey their topics; the others only publish. `simulation` must outlive it.
    Bridge(Simulation& simulation, const Settings& settings, const std::vector<bool>& manual);

    /// Call before each physics step. It publishes the time and the new samples, and obeys what has come.
    void exchange();

private:
    struct Driven {
        std::size_t robot = 0;
        Command command = {};
        std::optional<double> commanded_at = {};  ///< unless it has been stopped since
    };

    void follow_publishers();
    void take(const Received& message, Driven& driven);
    void obey(Driven& driven, const Twist& twist);

    Simulation& simulation_;
    std::optional<bool> is_stamped_;
    std::vector<RobotPublisher> publishers_;
    std::unique_ptr<Node> node_;
    std::vector<Driven> driven_;
    double looked_at_ = 0;  ///< for publishers
};

}  // namespace simrob::host::ros

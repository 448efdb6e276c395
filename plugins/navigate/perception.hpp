// What all three layers know of the present moment.
#pragma once

#include <simrob/navigation/footprint.hpp>
#include <simrob/navigation/steady_odometry.hpp>
#include <simrob/navigation/tracker.hpp>

namespace navigate {

using namespace simrob::navigation;

struct Perception {
    explicit Perception(const SimrobRobot& robot) : lookout(robot), steady(robot), tracker(Footprint(robot).width()) {}

    void update(const simrob::Sensors& sensors) {
        time = sensors.time();
        sweeps = lookout.look(sensors);
        wheels = Pose({sensors.odometry().x, sensors.odometry().y}, sensors.odometry().yaw);
        odometry = steady.update(sensors.odometry(), sweeps, movers);
        lookout.remember(odometry);
        movers = tracker.update(time, odometry, sweeps, lookout);
    }

    Lookout lookout;
    SteadyOdometry steady;
    Tracker tracker;

    double time = 0;
    Pose wheels;                ///< the odometry as it comes
    Pose odometry;              ///< it drifts, but never jumps
    std::vector<Sweep> sweeps;  ///< these two are in the robot's frame
    std::vector<Mover> movers;
};

}  // namespace navigate

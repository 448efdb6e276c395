// A robot that is not simulated here: one that speaks our protocol, or ROS 2.
#pragma once

#include "core/model/backend.hpp"
#include "core/model/snapshot.hpp"
#include "core/physics/drive.hpp"
#include "core/physics/limb.hpp"

namespace simrob::host {

struct DrivePlan {
    RobotModel robot;  ///< its `max_speed` is kept to, even if the drive's is higher
    const Drive* drive = nullptr;
    double control_rate = 0;
    double duration = 0;
    double step_budget = 0;  ///< s
    std::span<const Limb> limbs;
    double link_timeout = 0.25;  ///< s; how long a link may be silent
};

/// A command is not repeated for longer than this, or one period, after the controller should have given the next.
inline constexpr double longest_thought = 0.2;  // s
inline constexpr double longest_braking = 3;    // s

class RemoteRobot : public Backend {
public:
    /// Lets it move, and waits for the first tick.
    virtual void start() = 0;
    /// Stops it for good.
    virtual void halt() = 0;

    /// Commands and reports are left empty: they belong to the control loop.
    virtual Snapshot snapshot() const = 0;
    /// Why the link was given up, or "".
    virtual std::string failure() = 0;
    /// Figures of the link's health.
    virtual std::vector<NamedValue> metrics() = 0;
    /// What the user should know of how the run went.
    virtual std::vector<std::string> remarks() = 0;

    std::size_t robot_count() const final { return 1; }
};

/// How a real robot is drawn: where its odometry says, with its joints as they read.
RobotSnapshot snapshot_by_odometry(const DrivePlan& plan, const std::vector<Reading>& readings, double steer,
                                   double distance);

}  // namespace simrob::host

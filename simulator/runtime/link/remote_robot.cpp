#include "runtime/link/remote_robot.hpp"

#include <algorithm>

namespace simrob::host {
namespace {

/// In the robot's frame, by the newest readings of their joints.
std::vector<Pose> poses_of_limbs(const DrivePlan& plan, const std::vector<Reading>& readings) {
    const std::vector<SensorSpec>& sensors = plan.robot.sensors;
    std::vector<Vec3> positions;
    for (const Limb& limb : plan.limbs) {
        const auto sensor = std::ranges::find(sensors, limb.joint.name, &SensorSpec::name);
        Vec3 position = limb.joint.start;
        if (sensor != sensors.end()) std::ranges::copy(readings[sensor - sensors.begin()].values, position.begin());
        positions.push_back(position.allFinite() ? position : limb.joint.start);
    }
    return limb_poses(plan.limbs, positions);
}

}  // namespace

RobotSnapshot snapshot_by_odometry(const DrivePlan& plan, const std::vector<Reading>& readings, double steer,
                                   double distance) {
    const RobotModel& model = plan.robot;
    const std::vector<double>& odometry = readings.back().values;
    const Pose body{{odometry[0], odometry[1], 0}, rotation_from(odometry[2])};
    RobotSnapshot robot{
        .is_real = true, .speed = odometry[3], .turn_rate = odometry[4], .distance = distance, .readings = readings};

    std::vector<double> turns(model.links.size());  // about each link's own z
    for (std::size_t wheel = 0; wheel < plan.drive->wheels.size(); ++wheel) {
        turns[1 + wheel] = plan.drive->setting_for(plan.drive->wheels[wheel], {.steer = steer}).steer;
    }
    for (std::size_t i = 0; i < model.sensors.size(); ++i) {
        const std::vector<double>& angle = readings[i].values;
        if (model.sensors[i].kind != "servo" || angle.empty() || !std::isfinite(angle[0])) continue;
        turns[std::ranges::find(model.links, model.sensors[i].name, &Link::name) - model.links.begin()] = angle[0];
    }
    for (std::size_t link = 0; link + plan.limbs.size() < model.links.size(); ++link) {
        robot.links.push_back(body * model.links[link].rest * Pose{Vec3::Zero(), rotation_from(turns[link])});
    }
    for (const Pose& limb : poses_of_limbs(plan, readings)) {
        robot.links.push_back(body * limb);
    }
    for (const SensorSpec& sensor : model.sensors) {
        robot.sampled_from.push_back(robot.links[sensor.link] * sensor.pose);
    }
    return robot;
}

}  // namespace simrob::host

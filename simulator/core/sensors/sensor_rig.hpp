// All the sensors of one robot, and its odometry.
#pragma once

#include <optional>
#include <vector>

#include "core/model/hash.hpp"
#include "core/model/snapshot.hpp"
#include "core/sensors/channel.hpp"
#include "core/sensors/odometry.hpp"

namespace simrob::host {

class SensorRig {
public:
    /// Adds its sensors, and the actuators among them, to `model`. The scene must outlive the rig.
    SensorRig(Scene& scene, std::size_t robot, RobotModel& model);

    /// Call once a step, for all robots before any of them samples. Returns whether this one has to.
    bool prepare();
    /// Samples the sensors that are due, and takes in the readings that arrive. Several robots may do so at once.
    void sample();
    /// Of every reading so far.
    std::uint64_t hash() const { return hash_.value(); }
    /// Renews the range readings without waiting, for a world that has been changed by hand.
    void look_again();

    /// For an actuator that is part of the sensor of that name.
    void actuate(const std::string& name, std::span<const double> values);

    /// As RobotModel::sensors.
    const std::vector<Reading>& readings() const { return readings_; }
    /// Fills in the readings, and where they were taken.
    void report(RobotSnapshot& snapshot) const;
    const Odometry& odometry() const { return odometry_; }

private:
    void add(std::unique_ptr<Sensor> sensor, Flaws flaws, const Value& description, RobotModel& model);
    void update_odometry(double time);

    View view_;
    double idle_until_ = -infinity;
    Hash hash_;
    std::vector<std::unique_ptr<Channel>> channels_;

    std::optional<std::size_t> encoder_;  ///< odometry counts its ticks; without one it reads the wheels exactly
    double encoder_ticks_ = Odometry::radians;
    Odometry odometry_;
    Schedule odometry_schedule_;  ///< for want of an encoder
    std::vector<double> wheel_angles_;
    double steer_sum_ = 0;  ///< of the servo's nominal angle in each step since the last update
    int steer_samples_ = 0;

    std::vector<Reading> readings_;
    Pose odometry_taken_at_;
};

}  // namespace simrob::host

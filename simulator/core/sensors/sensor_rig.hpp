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
    /// Adds its sensors, and the actuators among them, to `model`.
    SensorRig(Scene& scene, std::size_t robot, RobotModel& model);

    /// Call once a step, for all robots before any of them samples. Returns whether this one has to.
    bool prepare(Scene& scene);
    /// Samples the sensors that are due, and takes in the readings that arrive. Several robots may do so at once.
    void sample(Scene& scene);
    /// Asks for the memory that `sample` needs.
    void prefetch() const;
    /// Of every reading so far.
    std::uint64_t hash() const { return hash_.value(); }
    /// Renews the readings without waiting, for a world that has been changed by hand.
    void look_again(Scene& scene);
    /// Its robot has been carried to another place.
    void forget_motion();

    /// For an actuator that is part of the sensor of that name.
    void actuate(Scene& scene, const std::string& name, std::span<const double> values);

    /// As RobotModel::sensors.
    const std::vector<Reading>& readings() const { return readings_; }
    /// Fills in the readings, and where they were taken.
    void report(RobotSnapshot& snapshot) const;
    const Odometry& odometry() const { return odometry_; }

private:
    View view_in(Scene& scene) const { return {scene, scene.world_state.vehicles[robot_]}; }
    void add(Polymorphic<Sensor> sensor, Flaws flaws, const Value& description, const Scenario& scenario,
             RobotModel& model);
    void update_odometry(const Vehicle& vehicle, double time);

    std::size_t robot_;
    double idle_until_ = -infinity;
    Hash hash_;
    std::vector<Channel> channels_;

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

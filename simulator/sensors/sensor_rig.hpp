// All the sensors of one robot, each on its own schedule, and its odometry.
#pragma once

#include <optional>
#include <vector>

#include "model/hash.hpp"
#include "model/schedule.hpp"
#include "sensors/odometry.hpp"
#include "sensors/sensor.hpp"

namespace simrob {

class SensorRig {
public:
    /// Adds the sensors' specifications to `model`. The arena and `moving` must outlive the rig.
    SensorRig(const Arena& arena, std::size_t robot, MovingShapes& moving, RobotModel& model);

    /// Call once a step. Samples the sensors that are due, and adds their readings to `hash`.
    void sample(double time, Hash& hash);

    /// As RobotModel::sensors.
    const std::vector<Reading>& readings() const { return readings_; }
    const std::vector<Pose>& sampled_from() const { return sampled_from_; }

private:
    struct Channel {
        std::unique_ptr<Sensor> sensor;
        Schedule schedule;
        Noise noise;
    };

    void update_odometry(double time);

    View view_;
    std::vector<Channel> channels_;
    std::optional<std::size_t> encoder_;  ///< odometry counts its ticks; without one it reads the wheels exactly
    double encoder_ticks_ = 0;
    Odometry odometry_;
    Schedule odometry_schedule_{1};
    std::vector<double> wheel_angles_;
    double steer_sum_ = 0;  ///< of the servo's nominal angle in each step since the last update
    int steer_samples_ = 0;
    std::vector<Reading> readings_;
    std::vector<Pose> sampled_from_;
};

}  // namespace simrob

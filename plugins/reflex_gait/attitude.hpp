// The body's roll, pitch and yaw from an IMU, by a complementary filter.
#pragma once

#include <Eigen/Geometry>
#include <simrob/controller.hpp>

#include "mounting.hpp"

constexpr double gravity = 9.81;  // m/s2

/// The gyroscope is right over short times, but drifts. The accelerometer shakes with each step, but on average it
/// points up. So the filter integrates the first, and leans slowly towards the second. Nothing corrects the yaw.
class AttitudeFilter {
public:
    explicit AttitudeFilter(const simrob::Robot& robot) {
        for (std::uint32_t i = 0; i < robot.description().sensor_count; ++i) {
            const SimrobSensor& sensor = *robot.description().sensors[i];
            if (std::string(sensor.kind) != "imu" || std::string(sensor.link) != "body") continue;
            imu_ = sensor.name;
            mounting_ = rotation_of(sensor);
            return;
        }
        throw std::invalid_argument("it needs an IMU on the body; add {type: imu} to the robot's `sensors`");
    }

    void update(const simrob::Sensors& sensors) {
        constexpr double time_constant = 4;  // s
        const simrob::Reading imu = sensors[imu_];
        const Eigen::Vector3d rate = mounting_ * Eigen::Vector3d(imu[0], imu[1], imu[2]);
        const Eigen::Vector3d up = mounting_ * Eigen::Vector3d(imu[3], imu[4], imu[5]) / gravity;
        if (!rate.allFinite() || !up.allFinite()) throw std::runtime_error("the IMU '" + imu_ + "' gives no values");

        if (!has_started_) {
            to_level_ = turn_by(up.normalized().cross(Eigen::Vector3d::UnitZ()));
        } else {
            const double elapsed = imu.time() - time_;
            const Eigen::Vector3d error = (to_level_ * up).cross(Eigen::Vector3d::UnitZ());
            to_level_ = turn_by(error * elapsed / time_constant) * to_level_ * turn_by(rate * elapsed);
        }
        has_started_ = true;
        time_ = imu.time();
    }

    /// Positive with the left side up.
    double roll() const { return std::atan2(to_level_(2, 1), to_level_(2, 2)); }
    /// Positive with the nose down.
    double pitch() const { return std::atan2(-to_level_(2, 0), std::hypot(to_level_(2, 1), to_level_(2, 2))); }
    /// From the start, positive to the left.
    double yaw() const { return std::atan2(to_level_(1, 0), to_level_(0, 0)); }

private:
    static Eigen::Matrix3d turn_by(const Eigen::Vector3d& angles) {
        return Eigen::AngleAxisd(angles.norm(), angles.normalized()).toRotationMatrix();
    }

    std::string imu_;
    Eigen::Matrix3d mounting_;
    Eigen::Matrix3d to_level_ = Eigen::Matrix3d::Identity();  ///< from the body's frame to that of the start, levelled
    double time_ = 0;
    bool has_started_ = false;
};

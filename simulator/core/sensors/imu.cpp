// A gyroscope and an accelerometer, in the sensor's own frame. Each value is the mean since the last sample.
#include <utility>

#include "core/sensors/sensor.hpp"

namespace simrob::host {
namespace {

class Imu final : public Sensor {
public:
    Imu(Fields& fields, const SensorSite& site)
        : step_(site.scenario().step),
          gyro_sigma_(read_sigmas(fields, "gyro_sigma", rule::turn_rate)),
          gyro_drift_(fields.number("gyro_drift", rule::turn_rate.at_least(0), 0)),
          accel_sigma_(read_sigmas(fields, "accel_sigma", rule::acceleration)) {
        tracks_every_step = true;
        set_record({{"gyro_x", Dimension::turn_rate},
                    {"gyro_y", Dimension::turn_rate},
                    {"gyro_z", Dimension::turn_rate},
                    {"accel_x", Dimension::acceleration},
                    {"accel_y", Dimension::acceleration},
                    {"accel_z", Dimension::acceleration}});
        spec.properties = {
            {"gyro_sigma", gyro_sigma_.z()}, {"gyro_drift", gyro_drift_}, {"accel_sigma", accel_sigma_.x()}};
        for (const auto& [name, sigmas] : {std::pair{"gyro_sigma_", gyro_sigma_}, {"accel_sigma_", accel_sigma_}}) {
            for (int axis = 0; axis < 3 && sigmas.minCoeff() < sigmas.maxCoeff(); ++axis) {
                spec.properties.push_back({std::string(name) + "xyz"[axis], sigmas[axis]});
            }
        }
    }

    /// From the sensor's own poses, so that it works in any engine and on any link.
    void track(const View& view) override {
        const Pose last = last_pose_.value_or(view.pose);
        const Eigen::AngleAxisd turn(last.rotation.transpose() * view.pose.rotation);
        const Vec3 velocity = (view.pose.position - last.position) / step_;
        const Vec3 acceleration = (velocity - last_velocity_) / step_;
        rate_sum_ += turn.axis() * turn.angle() / step_;
        force_sum_ += last.rotation.transpose() * (acceleration + gravity * Vec3::UnitZ());
        ++steps_;
        last_pose_ = view.pose;
        last_velocity_ = velocity;
    }

    void forget_motion() override {
        last_pose_.reset();
        last_velocity_.setZero();
    }

    void sample(View& view, Noise& noise, std::vector<double>& values) override {
        const double elapsed = view.scene.time - std::exchange(last_time_, view.scene.time);
        for (int axis = 0; axis < 3; ++axis) {
            wandering_bias_[axis] += noise.draw(gyro_drift_) * std::sqrt(elapsed);
            values[axis] = rate_sum_[axis] / steps_ + wandering_bias_[axis] + noise.draw(gyro_sigma_[axis]);
            values[3 + axis] = force_sum_[axis] / steps_ + noise.draw(accel_sigma_[axis]);
        }
        rate_sum_ = force_sum_ = Vec3::Zero();
        steps_ = 0;
    }

private:
    double step_;
    Vec3 gyro_sigma_;
    double gyro_drift_;  ///< standard deviation of the bias's change in one second
    Vec3 accel_sigma_;

    std::optional<Pose> last_pose_;
    Vec3 last_velocity_ = Vec3::Zero();
    Vec3 rate_sum_ = Vec3::Zero();
    Vec3 force_sum_ = Vec3::Zero();
    int steps_ = 0;
    double last_time_ = 0;
    Vec3 wandering_bias_ = Vec3::Zero();
};

const Registered<Imu> imu_kind("imu", "A gyroscope and an accelerometer");

}  // namespace
}  // namespace simrob::host

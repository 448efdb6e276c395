// The antenna's position in the world's frame, with white noise and an error that wanders slowly.
#include <utility>

#include "core/sensors/sensor.hpp"

namespace simrob::host {
namespace {

class Gps final : public Sensor {
public:
    explicit Gps(Fields& fields)
        : drift_(fields.number("drift", rule::length.at_least(0), 0)),
          drift_time_(fields.number("drift_time", rule::time.positive(), 60)),
          sigma_(read_sigmas(fields, "sigma", rule::length)) {
        set_record({{"x", Dimension::length}, {"y", Dimension::length}, {"z", Dimension::length}});
        spec.sigma = sigma_.x();
        spec.properties = {{"drift", drift_}, {"drift_time", drift_time_}};
    }

    void sample(View& view, Noise& noise, std::vector<double>& values) override {
        // A Gauss-Markov process, which has its full spread from the first sample on.
        const double kept = std::exp((std::exchange(last_time_, view.scene.time) - view.scene.time) / drift_time_);
        for (int axis = 0; axis < 3; ++axis) {
            wander_[axis] = kept * wander_[axis] + std::sqrt(1 - kept * kept) * noise.draw(drift_);
            values[axis] = view.pose.position[axis] + wander_[axis] + noise.draw(sigma_[axis]);
        }
    }

private:
    double drift_;
    double drift_time_;
    Vec3 sigma_;
    double last_time_ = -infinity;
    Vec3 wander_ = Vec3::Zero();
};

const Registered<Gps> gps_kind("gps", "The position");

}  // namespace
}  // namespace simrob::host

// The heading of the sensor's x axis: 0 along the world's x, positive to the left, from -pi to pi.
#include "core/sensors/sensor.hpp"

namespace simrob::host {
namespace {

class Compass final : public Sensor {
public:
    explicit Compass(Fields& fields) {
        measurands = {{"heading", Dimension::angle}};
        spec.sigma = fields.number("sigma", rule::angle.between(0, pi), 0);
    }

    void sample(View& view, Noise& noise, std::vector<double>& values) override {
        values[0] = wrap_angle(view.pose.yaw() + noise.draw(spec.sigma));
    }

    void confine(std::span<double> values) const override { values[0] = wrap_angle(values[0]); }
};

const Registered<Compass> compass_kind("compass", "The heading");

}  // namespace
}  // namespace simrob::host

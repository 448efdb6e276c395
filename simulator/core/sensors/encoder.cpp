// Wheel encoders: one signed, accumulating count for each wheel.
#include <cmath>

#include "core/sensors/sensor.hpp"

namespace simrob::host {
namespace {

class Encoder final : public Sensor {
public:
    Encoder(Fields& fields, const SensorSite& site)
        : ticks_(fields.number("ticks", rule::number.between(1, 1e9), 500)) {
        if (site.robot.drive.wheel_count == 0)
            fields.mapping().fail(
                "this robot has no wheels, and each joint already has its own reading; remove the encoder");
        spec.value_count = site.robot.drive.wheel_count;
        spec.sigma = fields.number("sigma", rule::number.at_least(0), 0);
        spec.properties = {{"ticks", ticks_}};
    }

    void sample(View& view, Noise& noise, std::vector<double>& values) override {
        for (std::size_t wheel = 0; wheel < values.size(); ++wheel) {
            const double turns = view.vehicle.wheels[wheel].angle / (2 * pi);
            values[wheel] = std::floor(turns * ticks_ + noise.draw(spec.sigma) + 0.5);
        }
    }

private:
    double ticks_;
};

const Registered<Encoder> encoder_kind("encoder", "Counts how far each wheel has turned");

}  // namespace
}  // namespace simrob::host

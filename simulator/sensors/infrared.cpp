// An infrared ranger: one narrow beam.
#include "sensors/range_sensor.hpp"

namespace simrob {
namespace {

class Infrared final : public RangeSensor {
public:
    explicit Infrared(Fields& fields) : RangeSensor(fields, 0.1, 0.8) {}

private:
    void measure(const View& view, std::span<double> distances) override {
        distances[0] = view.cast(view.pose.rotation.col(0), spec.max_range);
    }
};

}  // namespace

std::unique_ptr<Sensor> make_infrared(Fields& fields, const RobotModel& /*robot*/) {
    return std::make_unique<Infrared>(fields);
}

}  // namespace simrob

// An ultrasonic ranger: the nearest echo inside a cone.
#include "geometry/echo_finder.hpp"
#include "sensors/range_sensor.hpp"

namespace simrob {
namespace {

class Sonar final : public RangeSensor {
public:
    explicit Sonar(Fields& fields)
        : RangeSensor(fields, 0.02, 4),
          max_incidence_(fields.number("max_incidence", rule::angle.between(0.01 * degree, 90 * degree), 70 * degree)) {
        spec.field_of_view = fields.number("cone", rule::angle.between(0.01 * degree, 170 * degree), 30 * degree);
        spec.properties = {{"max_incidence", max_incidence_}};
    }

private:
    void measure(const View& view, std::span<double> distances) override {
        const Pulse pulse{view.pose.position, view.pose.rotation.col(0), spec.field_of_view / 2, spec.max_range,
                          max_incidence_};
        distances[0] = finder_.find(pulse, view.scenery, view.shapes());
    }

    double max_incidence_;
    EchoFinder finder_;
};

}  // namespace

std::unique_ptr<Sensor> make_sonar(Fields& fields, const RobotModel& /*robot*/) {
    return std::make_unique<Sonar>(fields);
}

}  // namespace simrob

// A servo's angle, under the servo's name.
#include "core/sensors/sensor.hpp"

namespace simrob::host {
namespace {

class ServoSensor final : public Sensor {
public:
    ServoSensor(std::size_t index, const SensorSite& site) : index_(index) {
        const Servo& servo = site.view.vehicle.servos[index];
        spec = {.name = servo.spec.name, .kind = "servo", .pose = servo.mount, .rate = site.scenario().control_rate};
    }

    void sample(View& view, Noise& /*noise*/, std::vector<double>& values) override {
        values[0] = view.vehicle.servos[index_].angle();
    }

private:
    std::size_t index_;  ///< as Vehicle::servos
};

}  // namespace

Polymorphic<Sensor> make_servo_sensor(std::size_t servo, const SensorSite& site) {
    return ServoSensor(servo, site);
}

}  // namespace simrob::host

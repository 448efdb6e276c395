// A servo's angle, under the servo's name.
#include "core/sensors/sensor.hpp"

namespace simrob::host {
namespace {

class ServoSensor final : public Sensor {
public:
    ServoSensor(const Servo& servo, double rate) : servo_(servo) {
        spec = {.name = servo.spec.name, .kind = "servo", .pose = servo.mount, .rate = rate};
    }

    void sample(View& /*view*/, Noise& /*noise*/, std::vector<double>& values) override { values[0] = servo_.angle(); }

private:
    const Servo& servo_;
};

}  // namespace

std::unique_ptr<Sensor> make_servo_sensor(std::size_t servo, const SensorSite& site) {
    return std::make_unique<ServoSensor>(site.view.vehicle.servos[servo], site.scenario().control_rate);
}

}  // namespace simrob::host

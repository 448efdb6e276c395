// A joint's position, under the joint's name: a value for each axis.
#include "core/sensors/sensor.hpp"

namespace simrob::host {
namespace {

class JointSensor final : public Sensor {
public:
    JointSensor(const Limb& limb, std::size_t link, double rate) : limb_(limb) {
        spec = {.name = limb.joint.name,
                .kind = "joint",
                .link = link,
                .rate = rate,
                .value_count = static_cast<std::size_t>(limb.joint.axis_count),
                .sigma = limb.joint.sigma};
    }

    void sample(View& /*view*/, Noise& noise, std::vector<double>& values) override {
        for (Eigen::Index axis = 0; axis < limb_.joint.axis_count; ++axis) {
            values[axis] = limb_.position[axis] + noise.draw(spec.sigma);
        }
    }

private:
    const Limb& limb_;
};

}  // namespace

std::unique_ptr<Sensor> make_joint_sensor(std::size_t limb, const SensorSite& site) {
    const Vehicle& vehicle = site.view.vehicle;
    return std::make_unique<JointSensor>(vehicle.limbs[limb], vehicle.first_limb_link() + limb,
                                         site.scenario().control_rate);
}

}  // namespace simrob::host

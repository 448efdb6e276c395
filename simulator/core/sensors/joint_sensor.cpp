// A joint's position, under the joint's name: a value for each axis.
#include "core/sensors/sensor.hpp"

namespace simrob::host {
namespace {

class JointSensor final : public Sensor {
public:
    JointSensor(std::size_t index, const SensorSite& site) : index_(index) {
        const Limb& limb = site.view.vehicle.limbs[index];
        spec = {.name = limb.joint.name,
                .kind = "joint",
                .link = site.view.vehicle.first_limb_link() + index,
                .rate = site.scenario().control_rate,
                .value_count = static_cast<std::size_t>(limb.joint.axis_count),
                .sigma = limb.joint.sigma};
    }

    void sample(View& view, Noise& noise, std::vector<double>& values) override {
        const Limb& limb = view.vehicle.limbs[index_];
        for (Eigen::Index axis = 0; axis < limb.joint.axis_count; ++axis) {
            values[axis] = limb.position[axis] + noise.draw(spec.sigma);
        }
    }

private:
    std::size_t index_;  ///< as Vehicle::limbs
};

}  // namespace

Polymorphic<Sensor> make_joint_sensor(std::size_t limb, const SensorSite& site) {
    return JointSensor(limb, site);
}

}  // namespace simrob::host

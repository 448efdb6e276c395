// A joint's position, under the joint's name: a value for each axis.
#include "core/sensors/sensor.hpp"

namespace simrob::host {
namespace {

/// What a controller needs, besides the joint's pose, to work out the kinematics of a chain. Vectors are in the link's
/// frame.
std::vector<NamedValue> kinematics_of(const Limb& limb, const RobotDescription& robot) {
    const std::size_t first_joint = robot.sensors->size() + robot.servos.size();  // among the readings
    std::vector<NamedValue> properties{
        {"parent", limb.parent > 0 ? static_cast<double>(first_joint + limb.parent - 1) : -1}};
    const auto add = [&](const std::string& name, const Vec3& vector) {
        for (int axis = 0; axis < 3; ++axis) {
            properties.push_back({name + "xyz"[axis], vector[axis]});
        }
    };
    Bounds box;
    for (const HullPart& part : limb.hull) {
        box.extend(part.bounds());
    }
    add("centre_", box.isEmpty() ? Vec3::Zero() : Vec3(box.center()));
    if (limb.joint.kind == Joint::Kind::hinge) {
        add("hinge_", limb.joint.axes.col(0));
        properties.push_back({"start", limb.position[0]});
    }
    return properties;
}

class JointSensor final : public Sensor {
public:
    JointSensor(std::size_t index, const SensorSite& site) : index_(index) {
        const Limb& limb = site.view.vehicle.limbs[index];
        spec = {.name = limb.joint.name,
                .kind = "joint",
                .link = site.view.vehicle.first_limb_link() + index,
                .rate = site.scenario().control_rate,
                .value_count = static_cast<std::size_t>(limb.joint.axis_count),
                .sigma = limb.joint.sigma,
                .properties = kinematics_of(limb, site.entry.description)};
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

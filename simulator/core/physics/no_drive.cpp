// No wheels at all: the robot has legs, or stays where it is.
#include "core/physics/drive.hpp"

namespace simrob::host {
namespace {

class NoDrive final : public Drive {
public:
    explicit NoDrive(Fields& /*fields*/) {
        spec.forms = {Command::Form::turn};  // for standing still
    }

    Setpoint setpoint_for(const Command& /*command*/) const override { return {}; }
    WheelSetting setting_for(const Wheel& /*wheel*/, const Setpoint& /*setpoint*/) const override { return {}; }
    Arc arc_for(std::span<const double> /*rim_travel*/, double /*steer*/) const override { return {}; }
};

const Registered<NoDrive> no_drive_kind("none", "No wheels: the robot has legs, or stays where it is");

}  // namespace
}  // namespace simrob::host

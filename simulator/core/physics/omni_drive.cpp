// Omni wheels, evenly spaced round a circle with their axles towards its centre. Each turns the robot left as it goes
// forwards.
#include "core/physics/holonomic_drive.hpp"

namespace simrob::host {
namespace {

class OmniDrive final : public HolonomicDrive {
public:
    explicit OmniDrive(Fields& fields) {
        const double width = read_common_keys(fields);
        spec.type = "omni";
        const int count = fields.whole_number("wheels", rule::number.between(3, 8), 3);
        const double first = fields.number("first_wheel", rule::angle.between(-2 * pi, 2 * pi), pi / count);
        for (int i = 0; i < count; ++i) {
            const double bearing = first + 2 * pi * i / count;
            wheels.push_back({.name = "wheel_" + std::to_string(i),
                              .position = spec.track / 2 * Vec2(std::cos(bearing), std::sin(bearing)),
                              .radius = spec.wheel_radius,
                              .width = width,
                              .heading = bearing + pi / 2,
                              .grip_angle = 0});
        }
        finish(fields);
    }
};

const Registered<OmniDrive> omni_kind(
    "omni", "Three or more omni wheels on a circle, so that the robot can move in any direction");

}  // namespace
}  // namespace simrob::host

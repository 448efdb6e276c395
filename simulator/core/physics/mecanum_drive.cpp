// Four fixed wheels with rollers at 45 degrees. Seen from above, the top rollers form an X.
#include "core/physics/holonomic_drive.hpp"

namespace simrob::host {
namespace {

class MecanumDrive final : public HolonomicDrive {
public:
    explicit MecanumDrive(Fields& fields) {
        const double width = read_common_keys(fields);
        spec.wheelbase = fields.number("wheelbase", rule::length.between(1e-3, 100));
        spec.track_factor = 1 + spec.wheelbase / spec.track;
        for (const double ahead : {1, -1}) {
            for (const double left : {1, -1}) {
                wheels.push_back({.name = wheel_name(ahead > 0 ? 0 : 1, 2, left > 0),
                                  .position = {ahead * spec.wheelbase / 2, left * spec.track / 2},
                                  .radius = spec.wheel_radius,
                                  .width = width,
                                  .grip_angle = -ahead * left * pi / 4});
            }
        }
        finish(fields);
    }
};

const Registered<MecanumDrive> mecanum_kind("mecanum",
                                            "Four wheels with angled rollers, so that the robot can move sideways");

}  // namespace
}  // namespace simrob::host

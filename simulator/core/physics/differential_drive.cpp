// Two driven wheels on one axle, with a caster ahead and one behind.
#include <algorithm>
#include <cmath>

#include "core/physics/sided_drive.hpp"

namespace simrob::host {
namespace {

class DifferentialDrive final : public SidedDrive {
public:
    explicit DifferentialDrive(Fields& fields) {
        const double width = read_common_keys(fields);
        read_turning(fields);
        wheels = {{.name = "left",
                   .position = {0, spec.track / 2},
                   .radius = spec.wheel_radius,
                   .width = width,
                   .driven = true,
                   .motor = 0},
                  {.name = "right",
                   .position = {0, -spec.track / 2},
                   .radius = spec.wheel_radius,
                   .width = width,
                   .driven = true,
                   .motor = 1}};
    }

    std::vector<Wheel> casters_for(const Bounds& body) const override {
        const double radius = 0.4 * spec.wheel_radius;
        const double least_reach = spec.track / 4;
        const auto caster_at = [&](double x) {
            return Wheel{.name = "caster", .position = {x, 0}, .radius = radius, .width = 2 * radius, .caster = true};
        };
        return {caster_at(std::max(body.max().x() - 1.1 * radius, least_reach)),
                caster_at(std::min(body.min().x() + 1.1 * radius, -least_reach))};
    }
};

const Registered<DifferentialDrive> differential_kind("differential", "Two driven wheels on one axle, and casters");

}  // namespace
}  // namespace simrob::host

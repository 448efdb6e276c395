// Skid steering: fixed wheels on several axles, with one motor for each side.

#include "core/physics/sided_drive.hpp"

namespace simrob::host {
namespace {

class SkidDrive final : public SidedDrive {
public:
    explicit SkidDrive(Fields& fields) {
        const double width = read_common_keys(fields);
        spec.wheelbase = fields.number("wheelbase", rule::length.between(1e-3, 100));
        const int axles = fields.whole_number("axles", rule::number.between(2, 8), 2);
        for (int axle = 0; axle < axles; ++axle) {
            const double x = spec.wheelbase * (0.5 - static_cast<double>(axle) / (axles - 1));
            for (const std::size_t side : {0, 1}) {
                wheels.push_back({.name = wheel_name(axle, axles, side == 0),
                                  .position = {x, (side == 0 ? 0.5 : -0.5) * spec.track},
                                  .radius = spec.wheel_radius,
                                  .width = width,
                                  .driven = true,
                                  .motor = side,
                                  .is_geared = true,
                                  .scrubs = true});
            }
        }
        read_turning(fields);
        stated_factor_ = fields.number("track_factor", rule::number.between(0.1, 100), 0);
    }

    void take_loads(std::span<const double> newtons) override {
        set_track_factor(stated_factor_ > 0 ? stated_factor_ : balanced_track_factor(newtons));
    }

private:
    /// Spinning at a unit rate about (c, 0), a wheel at (x, T / 2) slides sideways at x - c, and along at
    /// s = (factor - 1) T / 2. Friction in proportion to load and sliding gives no force if c is the loads' mean of x,
    /// and no moment if s T / 2 is their mean of (x - c)^2.
    double balanced_track_factor(std::span<const double> loads) const {
        Vec3 sums = Vec3::Zero();
        for (std::size_t i = 0; i < wheels.size(); ++i) {
            const double x = wheels[i].position.x();
            sums += loads[i] * Vec3(1, x, x * x);
        }
        const double variance = sums[2] / sums[0] - std::pow(sums[1] / sums[0], 2);
        return 1 + variance / std::pow(spec.track / 2, 2);
    }

    double stated_factor_ = 0;
};

const Registered<SkidDrive> skid_kind("skid", "Fixed wheels on several axles, with a motor for each side");

}  // namespace
}  // namespace simrob::host

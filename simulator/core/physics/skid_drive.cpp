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
    /// Spinning at a unit rate about x = c, a wheel at x slides sideways at x - c, and along at its side's s. Its
    /// friction is in proportion to its load and its sliding, over the fastest sliding on that side. c and both s are
    /// such that no force or moment is left. With sides that carry alike, s T / 2 is the loads' mean of (x - c)^2.
    double balanced_track_factor(std::span<const double> loads) const {
        Vec2 grip = Vec2::Ones();  // of each side, for a unit of load and of sliding
        Vec2 along = Vec2::Zero();
        for (int round = 0; round < 50; ++round) {
            Vec3 sums = Vec3::Zero();
            Vec2 resistance = Vec2::Constant(1e-9);
            for (std::size_t i = 0; i < wheels.size(); ++i) {
                const double x = wheels[i].position.x();
                const auto side = static_cast<Eigen::Index>(i % 2);
                sums += loads[i] * grip[side] * Vec3(1, x, x * x);
                resistance[side] += loads[i] * grip[side];
            }
            const double centre = sums[1] / sums[0];
            const double force = (sums[2] - sums[1] * centre) / spec.track;
            along = (force * resistance.cwiseInverse()).cwiseMin(50 * spec.wheelbase * spec.wheelbase / spec.track);
            grip = (along.array().square() + std::pow(spec.wheelbase / 2 + std::abs(centre), 2)).rsqrt();
        }
        return 1 + along.sum() / spec.track;
    }

    double stated_factor_ = 0;
};

const Registered<SkidDrive> skid_kind("skid", "Fixed wheels on several axles, with a motor for each side");

}  // namespace
}  // namespace simrob::host

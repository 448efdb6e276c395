// Skid steering: fixed wheels on several axles, with one motor for each side.

#include "physics/sided_drive.hpp"

namespace simrob {
namespace {

class SkidDrive final : public SidedDrive {
public:
    explicit SkidDrive(Fields& fields) {
        const double width = read_common_keys(fields);
        spec.type = "skid";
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
    /// s = (factor - 1) T / 2. Friction against each wheel's sliding gives no force if c is the mean of x, and no
    /// moment if s T / 2 is the mean of (x - c)^2, with the weights load / hypot(x - c, s).
    double balanced_track_factor(std::span<const double> loads) const {
        const double half_track = spec.track / 2;
        double centre = 0;
        double slide = half_track;
        for (int round = 0; round < 100; ++round) {
            Vec3 sums = Vec3::Zero();
            for (std::size_t i = 0; i < wheels.size(); ++i) {
                const double arm = wheels[i].position.x() - centre;
                sums += loads[i] / std::hypot(arm, slide) * Vec3(1, arm, arm * arm);
            }
            centre += sums[1] / sums[0];
            slide = std::max(sums[2] / sums[0] / half_track, 1e-6);
        }
        return 1 + slide / half_track;
    }

    double stated_factor_ = 0;
};

}  // namespace

std::unique_ptr<Drive> make_skid_drive(Fields& fields) {
    return std::make_unique<SkidDrive>(fields);
}

}  // namespace simrob

// A scanning laser: a fan of beams in the sensor's xy plane, from right to left, all cast at one instant.
#include <algorithm>
#include <cmath>

#include "core/sensors/range_sensor.hpp"

namespace simrob::host {
namespace {

class Laser final : public RangeSensor {
public:
    explicit Laser(Fields& fields) : RangeSensor(fields, 0.1, 30) {
        constexpr double most_beams = 100'000;
        constexpr double rounding = 0.005;  // so that 6.28 and 6.2832 are a full turn
        spec.value_count = fields.whole_number("beams", rule::number.between(1, most_beams), 181);
        spec.field_of_view = fields.number("fov", rule::angle.between(0, 2 * pi + rounding), pi);

        const bool full_turn = spec.field_of_view > 2 * pi - rounding;
        if (full_turn) spec.field_of_view = 2 * pi;
        if (spec.value_count > 1) {
            spec.first_beam = -spec.field_of_view / 2;
            spec.beam_step = spec.field_of_view / static_cast<double>(spec.value_count - (full_turn ? 0 : 1));
        }
        directions_.reserve(spec.value_count);
        for (std::size_t beam = 0; beam < spec.value_count; ++beam) {
            directions_.emplace_back(std::cos(spec.bearing(beam)), std::sin(spec.bearing(beam)));
        }
    }

private:
    void measure(const View& view, std::span<double> distances) override {
        thread_local std::vector<Vec3> aimed;  // in the world's frame
        aimed.resize(directions_.size());
        std::ranges::transform(directions_, aimed.begin(), [&](const Vec2& beam) -> Vec3 {
            return view.pose.rotation.col(0) * beam.x() + view.pose.rotation.col(1) * beam.y();
        });
        view.shine(aimed, reach(), distances);
    }

    std::vector<Vec2> directions_;
};

const Registered<Laser> laser_kind("laser", "A fan of ranges");

}  // namespace
}  // namespace simrob::host

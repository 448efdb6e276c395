// A scanning laser: a fan of beams from right to left, or rows of fans from the lowest up, all cast at one instant.
#include <algorithm>
#include <cmath>

#include "core/geometry/beam_fan.hpp"
#include "core/sensors/range_sensor.hpp"

namespace simrob::host {
namespace {

class Laser final : public RangeSensor {
public:
    explicit Laser(Fields& fields) : RangeSensor(fields, 0.1, 30) {
        constexpr double most_beams = 100'000;
        constexpr double rounding = 0.005;  // so that 6.28 and 6.2832 are a full turn
        const int beams = fields.whole_number("beams", rule::number.between(1, most_beams), 181);
        spec.field_of_view = fields.number("fov", rule::angle.between(0, 2 * pi + rounding), pi);
        const bool skips_last = !fields.flag("both_ends", false) && spec.field_of_view > 2 * pi - rounding;
        if (skips_last) spec.field_of_view = 2 * pi;
        if (beams > 1) {
            spec.first_beam = -spec.field_of_view / 2;
            spec.beam_step = spec.field_of_view / (beams - (skips_last ? 0 : 1));
        }
        const int rows = fields.whole_number("rows", rule::number.between(1, std::floor(most_beams / beams)), 1);
        const auto [lowest, highest] = read_elevation(fields);
        spec.value_count = static_cast<std::size_t>(rows) * beams;
        if (rows == 1) {
            fan_ = std::make_shared<const BeamFan>(spec.first_beam, spec.beam_step, beams);
            return;
        }
        spec.properties.insert(
            spec.properties.end(),
            {{"rows", 1.0 * rows}, {"first_row", lowest}, {"row_step", (highest - lowest) / (rows - 1)}});
        auto directions = std::make_shared<std::vector<Vec3>>(spec.value_count);
        for (std::size_t value = 0; value < spec.value_count; ++value) {
            (*directions)[value] = spec.direction(value);
        }
        directions_ = std::move(directions);
    }

private:
    static std::pair<double, double> read_elevation(Fields& fields) {
        const Value* given = fields.optional("elevation");
        if (given == nullptr) return {-15 * degree, 15 * degree};
        if (fields.optional("rows") == nullptr)
            given->fail("this key needs several `rows`; add `rows`, or use `pitch`");
        return read_interval(*given, rule::angle.between(-pi / 2 - 1e-3, pi / 2 + 1e-3));
    }

    FieldOfView field_of_view(const Pose& pose) const override {
        return {.centre = pose.position, .radius = reach(), .normal = fan_ ? Vec3(pose.rotation.col(2)) : Vec3::Zero()};
    }

    void measure(const View& view, std::span<double> distances) override {
        if (fan_) return view.scan(*fan_, reach(), distances);
        thread_local std::vector<Vec3> aimed;  // in the world's frame
        aimed.resize(directions_->size());
        std::ranges::transform(*directions_, aimed.begin(), std::bind_front(&Pose::turn_to_parent, &view.pose));
        view.shine(aimed, reach(), distances);
    }

    std::shared_ptr<const BeamFan> fan_;                   ///< of a single row
    std::shared_ptr<const std::vector<Vec3>> directions_;  ///< of several
};

const Registered<Laser> laser_kind("laser", "Distances along a fan of beams, in one row or several");

}  // namespace
}  // namespace simrob::host

#include "sensors/range_sensor.hpp"

#include <algorithm>

namespace simrob {

RangeSensor::RangeSensor(Fields& fields, double min_range, double max_range)
    : sees_self_(fields.flag("sees_self", true)) {
    spec.min_range = min_range;
    spec.max_range = max_range;
    if (const Value* range = fields.optional("range")) {
        const std::vector<double> limits = read_numbers(*range, 2, rule::length.between(0, 1e4), "[least, greatest]");
        if (limits[0] >= limits[1]) range->fail("the least range must come first, and be below the greatest");
        spec.min_range = limits[0];
        spec.max_range = limits[1];
    }
    spec.sigma = fields.number("sigma", rule::length.at_least(0), 0);
}

void RangeSensor::sample(View& view, Noise& noise, std::span<double> values) {
    view.look_around(spec.max_range, sees_self_);
    if (view.is_buried()) {
        std::ranges::fill(values, -infinity);
    } else {
        measure(view, values);
    }
    for (double& value : values) {
        const double error =
            noise.draw(spec.sigma);  // drawn even if unused, so later noise does not depend on the world
        if (value < spec.min_range) {
            value = -infinity;
        } else if (value < infinity) {
            value = std::clamp(value + error, spec.min_range, spec.max_range);
        }
    }
}

}  // namespace simrob

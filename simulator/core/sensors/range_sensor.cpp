#include "core/sensors/range_sensor.hpp"

#include <algorithm>
#include <tuple>

namespace simrob::host {
namespace {

std::pair<double, double> read_dropout(const Value* dropout) {
    if (dropout == nullptr) return {0, 0};
    if (!dropout->is_list()) return {rule::share.read(*dropout), rule::share.read(*dropout)};
    const std::vector<double> ends = read_numbers(*dropout, 2, rule::share, "[near, far]");
    return {ends[0], ends[1]};
}

}  // namespace

RangeSensor::RangeSensor(Fields& fields, double min_range, double max_range)
    : sees_self(fields.flag("sees_self", true)),
      relative_sigma_(fields.number("relative_sigma", rule::share, 0)),
      dropout_(read_dropout(fields.optional("dropout"))) {
    measurands = {{"range", Dimension::length}};
    spec.min_range = min_range;
    spec.max_range = max_range;
    if (const Value* range = fields.optional("range")) {
        std::tie(spec.min_range, spec.max_range) = read_interval(*range, rule::length.between(0, 1e4));
    }
    spec.sigma = fields.number("sigma", rule::length.at_least(0), 0);
    if (relative_sigma_ > 0) spec.properties.push_back({"relative_sigma", relative_sigma_});
}

void RangeSensor::sample(View& view, Noise& noise, std::vector<double>& values) {
    view.look_within(field_of_view(view.pose), sees_self);
    if (view.is_buried()) {
        std::ranges::fill(values, -infinity);
    } else {
        measure(view, values);
    }
    add_errors(noise, values);
}

void RangeSensor::add_errors(Noise& noise, std::span<double> distances) const {
    const auto [near_dropout, far_dropout] = dropout_;
    if (noise.is_off() || spec.sigma + relative_sigma_ + near_dropout + far_dropout == 0) {
        for (double& value : distances) {
            value = value < spec.min_range - edge_tolerance ? -infinity
                    : value < infinity                      ? std::clamp(value, spec.min_range, spec.max_range)
                                                            : value;
        }
        return;
    }
    for (double& value : distances) {
        // Drawn even if unused, so that later noise does not depend on the world.
        const double distance = std::clamp(value, spec.min_range, spec.max_range);
        const double error = noise.draw(std::max(spec.sigma, relative_sigma_ * distance));
        const auto share = [&] { return (distance - spec.min_range) / (spec.max_range - spec.min_range); };
        const bool drops_out =
            near_dropout + far_dropout > 0 && noise.happens(std::lerp(near_dropout, far_dropout, share()));
        if (value < spec.min_range - edge_tolerance) {
            value = -infinity;
        } else if (value < infinity) {
            value = drops_out ? invalid : std::clamp(value + error, spec.min_range, spec.max_range);
        }
    }
}

void RangeSensor::confine(std::span<double> values) const {
    for (double& value : values) {
        if (std::isfinite(value)) value = std::clamp(value, spec.min_range, spec.max_range);
    }
}

}  // namespace simrob::host

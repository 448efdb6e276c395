#include "core/sensors/spotter.hpp"

#include <algorithm>

namespace simrob::host {

Spotter::Spotter(Fields& fields, const std::vector<std::string>& labels, double usual_fov)
    : bearing_sigma_(fields.number("bearing_sigma", rule::angle.between(0, pi), 0)),
      dropout_(fields.number("dropout", rule::share, 0)),
      sees_through_(fields.flag("sees_through", false)) {
    std::vector<Measurand> record(labels.size());
    std::ranges::transform(labels, record.begin(),
                           [](const std::string& name) { return Measurand{.name = name, .is_label = true}; });
    record.insert(record.end(), {{"range", Dimension::length}, {"bearing", Dimension::angle}});
    set_record(std::move(record), fields.whole_number("most", rule::number.between(1, 1000), 8));
    if (const Value* range = fields.optional("range")) range_ = read_interval(*range, rule::length.between(0, 1e4));
    spec.field_of_view = fields.number("fov", rule::angle.between(0, 360.3 * degree), usual_fov);
    spec.sigma = fields.number("sigma", rule::length.at_least(0), 0);
    spec.properties = {
        {"least_range", range_.first}, {"greatest_range", range_.second}, {"bearing_sigma", bearing_sigma_}};
}

void Spotter::sample(View& view, Noise& noise, std::vector<double>& values) {
    struct Sighting {
        std::array<double, 2> labels;
        double range;
        double bearing;
    };
    view.look_around(range_.second, false);
    std::vector<Sighting> seen;
    for (const Thing& thing : find_things(view)) {
        const Vec3 local = view.pose.to_local(thing.centre);
        const Sighting sighting{thing.labels, local.head<2>().norm(), std::atan2(local.y(), local.x())};
        if (sighting.range >= range_.first - edge_tolerance && sighting.range <= range_.second + edge_tolerance &&
            std::abs(sighting.bearing) <= spec.field_of_view / 2 + parallel_sine && !is_hidden(view, thing)) {
            seen.push_back(sighting);
        }
    }
    std::ranges::stable_sort(seen, {}, &Sighting::range);

    values.clear();
    for (const auto& [labels, range, bearing] : seen) {
        if (values.size() == spec.value_count || noise.happens(dropout_)) continue;
        values.insert(values.end(), labels.begin(), labels.begin() + std::ssize(measurands) - 2);
        values.insert(values.end(), {range + noise.draw(spec.sigma), bearing + noise.draw(bearing_sigma_)});
    }
    confine(values);
}

void Spotter::confine(std::span<double> values) const {
    for (std::size_t bearing = measurands.size() - 1; bearing < values.size(); bearing += measurands.size()) {
        values[bearing - 1] = std::max(values[bearing - 1], 0.0);
        values[bearing] = wrap_angle(values[bearing]);
    }
}

bool Spotter::is_hidden(const View& view, const Thing& thing) const {
    const Vec3 towards = thing.centre - view.pose.position;
    if (sees_through_ || towards.norm() == 0) return false;
    const Hit hit = view.shine(towards.normalized(), towards.norm());
    return hit.distance < infinity && hit.owner != thing.owner;
}

}  // namespace simrob::host

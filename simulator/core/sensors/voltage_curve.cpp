#include "core/sensors/voltage_curve.hpp"

#include <algorithm>

#include "core/model/fields.hpp"

namespace simrob::host {

VoltageCurve::VoltageCurve(const Value& table) : points_{{0, 0}} {
    for (const Value& row : table.as_list()) {
        if (!row.is_list() || row.children.size() != 2) row.fail_expecting("[distance, volts]");
        const Point point{rule::length.positive().read(row.children[0]), rule::number.positive().read(row.children[1])};
        const Point& last = points_.back();
        if (point.distance <= last.distance) row.fail("the distances must grow from row to row; sort them");
        if (point.volts >= last.volts) {
            if (peak_ + 1 < std::ssize(points_))
                row.fail("after its peak the voltage must keep falling; remove this row");
            ++peak_;
        }
        points_.push_back(point);
    }
    if (peak_ + 1 == std::ssize(points_)) table.fail("the voltage never falls; list distances beyond its peak too");
    points_.push_back({infinity, 0});
}

double VoltageCurve::volts_at(double distance) const {
    if (distance <= 0 || distance == infinity) return 0;
    const auto far = std::ranges::lower_bound(points_, distance, {}, &Point::distance);
    const Point& near = *(far - 1);
    const double share = far - points_.begin() <= peak_
                             ? (distance - near.distance) / (far->distance - near.distance)
                             : (1 / distance - 1 / near.distance) / (1 / far->distance - 1 / near.distance);
    return std::lerp(near.volts, far->volts, share);
}

double VoltageCurve::distance_for(double volts) const {
    if (volts <= 0) return infinity;
    if (volts >= points_[peak_].volts) return points_[peak_].distance;
    const auto far = std::find_if(points_.begin() + peak_, points_.end(), [&](auto& p) { return p.volts <= volts; });
    const Point& near = *(far - 1);
    return 1 / std::lerp(1 / near.distance, 1 / far->distance, (near.volts - volts) / (near.volts - far->volts));
}

}  // namespace simrob::host

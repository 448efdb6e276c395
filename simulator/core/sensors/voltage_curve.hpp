// The output of a triangulating infrared ranger, such as Sharp's, against distance.
#pragma once

#include <vector>

#include "core/model/value.hpp"

namespace simrob::host {

/// From 0 V at no distance it rises to its peak in straight lines. From there it falls, linear in 1 / distance
/// between its points and in proportion to it beyond the last.
class VoltageCurve {
public:
    /// From a list of [distance, volts].
    explicit VoltageCurve(const Value& table);

    double volts_at(double distance) const;
    /// The distance on the falling side, which is what a driver takes a voltage for.
    double distance_for(double volts) const;

private:
    struct Point {
        double distance;
        double volts;
    };

    std::vector<Point> points_;  ///< from no distance to an infinite one
    std::ptrdiff_t peak_ = 0;
};

}  // namespace simrob::host

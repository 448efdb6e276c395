// What one reading says about the right-hand side of the street.
#pragma once

#include <algorithm>

#include "sonar.hpp"

namespace park {

struct Echo {
    /// `heading` is the sonar's in the street. `range` is infinite if it heard nothing.
    Echo(const Sonar& by, const Pose& sonar_pose, double heading, double heard_range)
        : sonar(&by), from(sonar_pose), range(heard_range), off(off_square(heading)), slant(by.slant_to_wall(off)) {
        const double distance = std::min(range, by.max_range);
        along = distance * std::sin(slant);
        across = range * std::cos(slant);
        across_if_kerb = std::isfinite(range) ? by.across_to_kerb(off, range).value_or(across) : range;
        const double widest = range <= by.edge_range ? 90 * degree : by.steepest_slant;
        least_along = distance * std::sin(std::clamp(off - by.half_cone, -widest, widest));
        most_along = distance * std::sin(std::clamp(off + by.half_cone, -widest, widest));
    }

    // Where it came from, if from the side of a car or from a kerb.
    double x() const { return from.x + along; }
    double y() const { return from.y - across; }
    double y_if_kerb() const { return from.y - across_if_kerb; }

    const Sonar* sonar;
    Pose from;  ///< where the sonar was
    double range;
    double off;
    double slant;
    double along = 0;  ///< from the sonar, as are the rest
    double across = 0;
    double across_if_kerb = 0;
    double least_along = 0;  ///< the end of a car may echo from anywhere across the cone
    double most_along = 0;
};

}  // namespace park

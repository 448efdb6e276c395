// What one reading says about the right-hand side of the street.
#pragma once

#include <algorithm>

#include "sonar.hpp"

namespace park {

struct Echo {
    /// `pose` is the sonar's in the street, and `tilt` that of the row's frame (gap.hpp).
    /// `range` is infinite if it heard nothing.
    Echo(const Sonar& by, const Pose& pose, double range, double sigma, double tilt)
        : sonar(&by),
          from(pose),
          off(off_square(pose.heading)),
          slant(by.slant_to_wall(off)),
          tan_slant(std::tan(slant)) {
        x = from.x + std::min(range, by.max_range) * std::sin(slant);
        y = y_if_kerb = from.y - range * std::cos(slant);
        if (std::isinf(range)) return;
        y_if_kerb = from.y - by.across_to_kerb(off, range).value_or(from.y - y);

        const Pose in_row = Pose{0, 0, -tilt} * from;
        const double widest = range <= by.edge_range ? 90 * degree : by.steepest_slant;
        const double first = std::sin(std::clamp(off - tilt - by.half_cone, -widest, widest));
        const double last = std::sin(std::clamp(off - tilt + by.half_cone, -widest, widest));
        least_along = in_row.x + range * first - sigma * std::abs(first);
        most_along = in_row.x + range * last + sigma * std::abs(last);
        reach = in_row.y - range * std::cos(by.slant_to_wall(off - tilt));
    }

    const Sonar* sonar;
    Pose from;
    double off;
    double slant;
    double tan_slant;

    // Where it came from in the street, if from the side of a car or from a kerb.
    double x = 0;
    double y = 0;
    double y_if_kerb = 0;

    // In the row's frame. The end of a car may echo from anywhere across the cone.
    double least_along = 0;
    double most_along = 0;
    double reach = 0;
};

}  // namespace park

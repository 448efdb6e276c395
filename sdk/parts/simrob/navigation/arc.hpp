// The pieces of a manoeuvre: arcs of circles, straight lines, and turns on the spot.
#pragma once

#include <simrob/navigation/plane.hpp>
#include <vector>

namespace simrob::navigation {

struct Arc {
    double distance = 0;  ///< negative in reverse, and 0 for a turn on the spot
    double turn = 0;      ///< the change of heading
    double margin = 0;    ///< a planner has found the robot this far from everything, all along it

    /// 1 forwards, -1 in reverse, and 0 on the spot.
    int direction() const { return distance > 0 ? 1 : distance < 0 ? -1 : 0; }
    /// Positive when the steering is to the left, in either direction.
    double curvature() const { return distance == 0 ? 0 : turn / distance; }
    /// A negative share drives it backwards.
    Arc part(double share) const { return {share * distance, share * turn, margin}; }
    Pose end_from(const Pose& start) const { return start.after(distance, turn); }
};

using Arcs = std::vector<Arc>;

inline Pose end_of(const Arcs& arcs, Pose start) {
    for (const Arc& arc : arcs) {
        start = arc.end_from(start);
    }
    return start;
}

inline double length_of(const Arcs& arcs) {
    double length = 0;
    for (const Arc& arc : arcs) {
        length += std::abs(arc.distance);
    }
    return length;
}

}  // namespace simrob::navigation

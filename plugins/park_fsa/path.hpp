// A way for the middle of the rear axle: arcs and straight lines, all driven in one direction.
#pragma once

#include <vector>

#include "pose.hpp"

namespace park {

class Path {
public:
    struct Arc {
        Pose start;
        double curvature = 0;
        double length = 0;  ///< never negative
    };

    /// The point of the path that is nearest to a pose.
    struct Place {
        Pose pose;
        double curvature = 0;
        double to_next_arc = 0;
        double to_end = 0;  ///< negative beyond it
        bool is_on_last_arc = false;
    };

    Path() = default;
    Path(const Pose& start, Direction direction) : end_(start), direction_(direction) {}

    /// Turns on a circle until it has this heading.
    void turn_to(double heading, double radius);
    void go_straight(double length);

    const std::vector<Arc>& arcs() const { return arcs_; }
    Direction direction() const { return direction_; }
    const Pose& start() const { return arcs_.front().start; }
    const Pose& end() const { return end_; }

    /// The same way, driven from its end.
    Path reversed() const;
    Place locate(const Pose& pose) const;

private:
    void add(double curvature, double length);

    std::vector<Arc> arcs_;
    Pose end_;
    Direction direction_ = forwards;
};

}  // namespace park

// The feedback laws that the automaton's states drive by.
#pragma once

#include <optional>

#include "path.hpp"
#include "size.hpp"

namespace park {

struct LineFollowing {
    double settling_length = 0;  ///< an offset shrinks by a factor e over about this distance
    double steepest_approach = 0;
    double radius = 0;  ///< of the tightest turn to use
};

/// The curvature that brings `pose` onto the line through `line`, and keeps it there. Positive steers left.
double follow_line(const Pose& pose, const Pose& line, Direction direction, const LineFollowing& style);

/// The path's own curvature, with a correction that brings `pose` onto it.
double follow_path(const Pose& pose, const Path::Place& place, Direction direction, const Size& size);

/// The curvature of the arc that, in reverse, ends parallel to the street at `y`.
double land_on(const Pose& pose, double y);

/// The speed from which the robot can stop gently within a distance, and no more than `most`.
double speed_to_stop(double distance, double most, const Size& size);

/// The path in the robot's frame, for the window.
simrob::Drawing drawing_of(const Path& path, const Pose& robot);

/// What a state wants the robot to do.
struct Motion {
    Direction direction = forwards;
    double curvature = 0;
    double distance = 0;  ///< until it must stand
    double top_speed = 0;
};

/// Slows down, or stands, while the steering is still far from where it should be. Arcs then come out as planned.
class Pacer {
public:
    explicit Pacer(const SimrobRobot& robot);

    /// Call it once in each step. `steer` is the steering angle, if the robot's motion shows it.
    double speed_for(const Motion& motion, std::optional<double> steer, double time);

    /// A driver other than the automaton may never quite stand.
    bool is_moving(double speed) const { return std::abs(speed) > creep_ / 2; }

private:
    const SimrobRobot& robot_;
    Size size_;
    double creep_;  ///< the slowest that it cares to drive
    double steer_ = 0;
    double wanted_ = 0;
    double time_ = 0;
};

}  // namespace park

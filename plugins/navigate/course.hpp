// Imagines a manoeuvre: where the robot would go, how fast it may, and where it would have to stop.
#pragma once

#include <simrob/navigation/path.hpp>

#include "perception.hpp"

namespace navigate {

/// What the robot can do, with something kept in hand.
struct Abilities {
    Abilities(const simrob::Robot& robot, double wanted_speed);

    Footprint body;
    double period;
    double speed;
    double turn_rate;
    double acceleration;
    double braking;       ///< as planned
    double hard_braking;  ///< when surprised
    double margin;        ///< it stops this far from anything
};

/// Chase a point that runs ahead along a path in the robot's frame: pure pursuit.
struct Manoeuvre {
    const char* behaviour = "";  ///< the one that proposed it
    Leg leg;
    double pace = 1;          ///< its share of the usual speed
    bool is_careful = false;  ///< it looks less far ahead, and turns on the spot sooner
};

struct Course {
    struct Step {
        Pose pose;            ///< at its end
        double distance = 0;  ///< negative in reverse, and 0 for a turn on the spot
        double turn = 0;
        double speed = 0;  ///< the most at its start
        double time = 0;   ///< at its end
    };

    std::vector<Step> steps;   ///< it then stands
    bool is_blocked = false;   ///< it stops for an obstacle
    bool is_too_late = false;  ///< it cannot stop in time

    Pose pose_at(double time) const;
};

/// `speed` is the present one, and `obstacles` are in the robot's frame.
Course imagine(const Manoeuvre& manoeuvre, const Abilities& robot, double speed, const std::vector<Vec>& obstacles);

}  // namespace navigate

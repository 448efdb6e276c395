// Drives a list of arcs to within millimetres, as slowly as their margins and the steering's speed demand.
#pragma once

#include <simrob/controller.hpp>
#include <simrob/navigation/arc.hpp>
#include <simrob/navigation/footprint.hpp>

namespace simrob::navigation {

class ArcFollower {
public:
    /// An arc, and where it begins.
    struct Step {
        Pose start;
        Arc arc;
    };

    /// It never goes faster than `speed`. Tyres creep sideways in a curve, and odometry does not see that: give a low
    /// `cornering` (m/s²) if nothing else tells the pose. `steer` is where the steering is now.
    ArcFollower(const Robot& robot, double speed, double cornering, double steer = 0);

    /// Give it arcs only while it is at rest. Without any it brakes.
    void follow(const Pose& start, const Arcs& arcs);
    /// Call this or `brake` once a step. It stops within `free`, in the units of `travel_of`.
    Command drive(const Pose& pose, double free = HUGE_VAL);
    Command brake();
    /// Goes on with the next leg, from wherever it is. A leg is all that it drives without a change of direction.
    void skip_leg();

    bool is_done() const { return steps_.empty(); }
    bool is_at_rest() const { return speed_ == 0; }
    /// Metres along an arc. For a turn on the spot, those that its farthest corner moves.
    double travel_of(const Arc& arc) const;
    double left_of_leg() const;
    double braking_distance() const { return speed_ * (speed_ / acceleration_ + period_); }
    /// What is left of the path, up to this much travel.
    std::vector<Step> ahead(double travel = HUGE_VAL) const;

private:
    /// A change of curvature. It is spread evenly over a zone round its place on the leg.
    struct Junction {
        double place = 0;
        double change = 0;
        double zone = 0;
        double speed = 0;
    };

    void begin_leg();
    Pose reference() const;
    void keep_up(const Pose& pose);
    double speed_limit(double free) const;
    double curvature_for(const Pose& pose) const;
    Command command() const;

    SimrobRobot robot_;
    Footprint body_;
    double period_;
    double top_speed_;
    double cornering_;
    double acceleration_;

    std::vector<Step> steps_;     ///< this leg's, and all later ones
    std::vector<double> places_;  ///< the travel on this leg to the start of each of its steps, and to its end
    std::vector<Junction> junctions_;
    std::size_t index_ = 0;  ///< the present step
    double place_ = 0;

    Arc motion_;        ///< for each metre of travel
    double speed_ = 0;  ///< of travel, so never negative; as commanded
    double steer_;      ///< where the steering has got to
};

}  // namespace simrob::navigation

// The vital layer keeps the robot from touching anything. Behaviours propose manoeuvres, and an arbiter imagines each
// and picks one. It knows nothing of goals, and works just as well when the robot is lost.
#pragma once

#include "behaviours.hpp"

namespace navigate {

class Vital {
public:
    Vital(const simrob::Robot& robot, const Abilities& abilities) : robot_(robot), abilities_(abilities) {}

    /// How far from the robot obstacles matter.
    double horizon() const { return 12 * abilities_.body.width(); }

    /// `obstacles` are in the robot's frame.
    simrob::Command act(const Intent& intent, const std::vector<Vec>& obstacles, const Perception& now);

    /// Goes on from a command that something else gave.
    void take_over(const simrob::Command& last) {
        speed_ = last.speed;
        turn_rate_ = last.turn_rate;
        steer_ = last.steer;
    }

    /// The one that won.
    const char* behaviour() const { return manoeuvre_.behaviour; }
    const Course& course() const { return course_; }
    /// Whether something that moves has kept it from doing as asked.
    bool is_threatened() const { return is_threatened_; }
    double speed() const { return speed_; }
    double steer() const { return steer_; }
    bool is_at_rest() const { return std::abs(speed_) + std::abs(turn_rate_) < 1e-9; }

private:
    Proposals propose(const Intent& intent, const Pose& odometry, const Course& as_asked) const;
    double danger(const Course& course, const std::vector<Mover>& movers) const;
    double progress(const Course& course, const Intent& intent) const;
    simrob::Command command_for(const Course& course);

    const simrob::Robot& robot_;
    Abilities abilities_;
    Manoeuvre manoeuvre_;
    Pose chosen_at_;  ///< by odometry
    Course course_;
    bool is_threatened_ = false;
    double speed_ = 0;  ///< these three are as commanded
    double turn_rate_ = 0;
    double steer_ = 0;
};

}  // namespace navigate

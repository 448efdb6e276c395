// A hybrid navigator in three layers. Each asks less of the world, and answers faster, than the one above it.
//
//   deliberative   where am I, and which way leads to the goal?     -> a plan
//   functional     which part of the plan is next? Am I stuck?      -> an intent
//   vital          how can I do that without touching anything?     -> a command
//
// With a `goal_yaw`, docking.hpp drives the last part of the way.
#include <simrob/helpers/limits.hpp>

#include "deliberative.hpp"
#include "docking.hpp"
#include "surroundings.hpp"
#include "vital.hpp"

namespace navigate {
namespace {

/// At most `most` of the points, which are seen from `viewpoint`.
simrob::Drawing drawing(const char* name, const std::vector<Vec>& points, const Pose& viewpoint, double height,
                        bool joined) {
    constexpr std::size_t most = 250;
    simrob::Drawing drawn{name, {}, joined};
    for (std::size_t i = 0; i < points.size(); i += 1 + points.size() / (most + 1)) {
        const Vec seen = viewpoint.to_inner(points[i]);
        drawn.points.push_back({seen.x, seen.y, height});
    }
    return drawn;
}

class Navigate {
public:
    explicit Navigate(const simrob::Robot& robot)
        : now_(robot.description()),
          errand_(robot),
          abilities_(robot, errand_.speed),
          deliberative_(robot, errand_),
          functional_(abilities_),
          vital_(robot, abilities_) {
        if (errand_.goal_yaw) survey_.emplace(robot.description(), errand_);
    }

    simrob::Status step(const simrob::Robot& robot) {
        now_.update(Get_Sensors(robot));
        if (survey_) survey_->update(now_);
        deliberative_.think(now_, vital_.speed(), survey_ && may_dock(*survey_), functional_);
        if (deliberative_.state() != Deliberative::State::docking) docking_.reset();
        return docking_ && survey_ ? dock(robot, *docking_, survey_->pose()) : travel(robot);
    }

private:
    /// Only the vital layer can dodge, so it drives while something that moves is coming near, if it has the room.
    bool may_dock(const Survey& survey) {
        constexpr double foresight = 3;  // s
        constexpr double calm = 1.5;     // s
        const Footprint& body = abilities_.body;
        const bool is_met = std::any_of(now_.movers.begin(), now_.movers.end(), [&](const Mover& mover) {
            for (int step = 0; step <= 10 && mover.is_sure && mover.velocity.norm() > 0.15; ++step) {
                const Vec place = mover.centre + foresight * step / 10 * (mover.velocity - Vec{vital_.speed(), 0});
                if (body.gap_to(place) < mover.radius + body.width()) return true;
            }
            return false;
        });
        if (is_met &&
            (!docking_ ||
             survey.obstacles(2 * body.swing_radius, deliberative_.map()).margin_at(body, survey.pose(), body.width()) >
                 abilities_.margin))
            met_at_ = now_.time;
        return now_.time > met_at_ + calm;
    }

    simrob::Status travel(const simrob::Robot& robot) {
        using State = Deliberative::State;
        const State state = deliberative_.state();
        const Pose& pose = deliberative_.pose();

        const bool is_lost = state == State::localising;
        const Intent intent =
            is_lost ? Intent{{}, true} : functional_.act(now_, pose, vital_.speed(), vital_.is_threatened());

        const std::vector<Vec> obstacles =
            obstacles_around(now_, is_lost ? nullptr : &deliberative_.map(), pose, robot.width(), vital_.horizon());
        Send_Command(robot, within_limits(robot, vital_.act(intent, obstacles, now_)));
        Send_Report(robot, report(intent));

        has_travelled_ = has_travelled_ || now_.wheels.at.norm() > abilities_.body.length();
        if (survey_ && state == State::docking && vital_.is_at_rest()) {
            survey_->begin(pose, !has_travelled_);
            docking_.emplace(robot, errand_, *survey_, deliberative_.map(), vital_.steer());
        }
        if (deliberative_.has_given_up()) return simrob::Status::gave_up;
        return state == State::arrived ? simrob::Status::done : simrob::Status::running;
    }

    simrob::Status dock(const simrob::Robot& robot, Docking& docking, const Pose& pose) {
        const simrob::Command command = within_limits(robot, docking.act(now_));
        Send_Command(robot, command);
        vital_.take_over(command);
        simrob::Report report = report_of(docking.state_name(), pose);
        report.drawings = {drawing("plan", docking.plan(), pose, 0.05 * abilities_.body.width(), true)};
        Send_Report(robot, report);
        if (docking.state() == Docking::State::unreachable) return simrob::Status::gave_up;
        return docking.state() == Docking::State::arrived ? simrob::Status::done : simrob::Status::running;
    }

    simrob::Report report_of(const std::string& state, const Pose& pose) const {
        const double distance = (deliberative_.goal() - pose.at).norm();
        simrob::Report report{state,
                              {{"x", pose.at.x}, {"y", pose.at.y}, {"yaw", pose.yaw()}, {"goal_distance", distance}}};
        report.units = {{"x", "m"}, {"y", "m"}, {"yaw", "rad"}, {"goal_distance", "m"}};
        return report;
    }

    simrob::Report report(const Intent& intent) const {
        const Pose& pose = deliberative_.pose();
        simrob::Report report =
            report_of(deliberative_.state_name() + " / " + functional_.state_name() + " / " + vital_.behaviour(), pose);

        std::vector<Vec> plan;
        for (const Leg& leg : functional_.rest_of_plan()) {
            plan.insert(plan.end(), leg.path.points().begin(), leg.path.points().end());
        }
        std::vector<Vec> marks;
        for (const LiveMap::Mark& mark : deliberative_.map().marks()) {
            marks.push_back(mark.point);
        }
        std::vector<Vec> course;
        for (const Course::Step& step : vital_.course().steps) {
            course.push_back(step.pose.at);
        }
        std::vector<Vec> movers;  // each now, and over the next two seconds
        for (const Mover& mover : now_.movers) {
            for (int step = 0; step <= 8; ++step) {
                movers.push_back(mover.centre + 0.25 * step * mover.velocity);
            }
        }
        const double lift = 0.05 * abilities_.body.width();  // so that no layer hides another
        report.drawings = {drawing("plan", plan, pose, lift, true),
                           drawing("particles", deliberative_.particles(), pose, lift, false),
                           drawing("unmapped", marks, pose, lift, false),
                           drawing("stretch", intent.stretch.path.points(), {}, 2 * lift, true),
                           drawing("course", course, {}, 3 * lift, true),
                           drawing("movers", movers, {}, 3 * lift, false)};
        return report;
    }

    Perception now_;
    Errand errand_;
    Abilities abilities_;
    Deliberative deliberative_;
    Functional functional_;
    Vital vital_;
    bool has_travelled_ = false;
    double met_at_ = -HUGE_VAL;     ///< when something that moves last came near
    std::optional<Survey> survey_;  ///< with a `goal_yaw`
    std::optional<Docking> docking_;
};

}  // namespace
}  // namespace navigate

SIMROB_CONTROLLER(navigate::Navigate, "Drives to a goal or along a route, with or without a map, and avoids obstacles",
                  {{"goal", "point", nullptr,
                    "The point to drive to, after the route if there is one. It is in the map's frame, or without a "
                    "map in the odometry's frame"},
                   {"goal_yaw", "angle", nullptr, "The final heading, in the same frame as the goal (default: any)"},
                   {"map", "map", nullptr, "A ROS map (default: the robot builds its own map while it drives)"},
                   {"start", "pose", nullptr,
                    "The starting pose [x, y, yaw] on the map (default: the robot finds it with its sensors)"},
                   {"places", "places", nullptr, "Named points, as in {kitchen: [18, 3], lab: [10, 12]}"},
                   {"route", "names", nullptr, "The places to visit, in order"},
                   {"within", "length", nullptr,
                    "A place counts as reached within this distance (default: 0.7 robot widths, or 0.05 robot widths "
                    "with a goal_yaw)"},
                   {"speed", "speed", nullptr,
                    "Speed when nothing is near (default: 90% of the top speed with a laser, and 45% without)"}})

// A hybrid navigator in three layers. Each asks less of the world, and answers faster, than the one above it.
//
//   deliberative   where am I, and which way leads to the goal?     -> a plan
//   functional     which part of the plan is next? Am I stuck?      -> an intent
//   vital          how can I do that without touching anything?     -> a command
#include <simrob/helpers/limits.hpp>

#include "deliberative.hpp"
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
          vital_(robot, abilities_) {}

    simrob::Status step(const simrob::Robot& robot) {
        using State = Deliberative::State;
        now_.update(Get_Sensors(robot));
        deliberative_.think(now_, vital_.speed(), functional_);
        const State state = deliberative_.state();
        const Pose& pose = deliberative_.pose();

        const bool is_lost = state == State::localising;
        const Intent intent =
            is_lost ? Intent{{}, true} : functional_.act(now_, pose, vital_.speed(), vital_.is_threatened());

        const std::vector<Vec> obstacles =
            obstacles_around(now_, is_lost ? nullptr : &deliberative_.map(), pose, robot.width(), vital_.horizon());
        Send_Command(robot, within_limits(robot, vital_.act(intent, obstacles, now_)));
        Send_Report(robot, report(intent));

        if (deliberative_.has_given_up()) return simrob::Status::gave_up;
        return state == State::arrived ? simrob::Status::done : simrob::Status::running;
    }

private:
    simrob::Report report(const Intent& intent) const {
        const Pose& pose = deliberative_.pose();
        simrob::Report report{
            deliberative_.state_name() + " / " + functional_.state_name() + " / " + vital_.behaviour(),
            {{"x", pose.at.x},
             {"y", pose.at.y},
             {"yaw", pose.yaw()},
             {"goal_distance", (deliberative_.goal() - pose.at).norm()}}};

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
};

}  // namespace
}  // namespace navigate

SIMROB_CONTROLLER(
    navigate::Navigate, "Drives to a goal or along a route, with or without a map, round whatever is in the way",
    {{"goal", "point", nullptr, "Where to go, after any route: on the map, or without one in the odometry's frame"},
     {"map", "map", nullptr, "A ROS map (default: it builds its own as it goes)"},
     {"start", "pose", nullptr, "[x, y, yaw] on the map (default: it finds out)"},
     {"places", "places", nullptr, "Named points, as in {kitchen: [18, 3], lab: [10, 12]}"},
     {"route", "names", nullptr, "The places to visit, in order"},
     {"within", "length", nullptr, "This near to a place is there (default: 0.7 robot widths)"},
     {"speed", "speed", nullptr, "In the open (default: 90% of its top speed with a laser, and 45% without)"}})

#include <fmt/format.h>

#include <set>

#include "runtime/control/controller_loader.hpp"
#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

/// The robot starts at the origin, inside a pocket that opens away from the goal. `scale` suits the robot.
std::string pocket(const std::string& robot, double scale) {
    return fmt::format(R"(
let: {{s: {}}}
world:
  objects:
    - {{box: [0.1 * $s, 3 * $s, 1], at: [1.5 * $s, 0, 0.5]}}
    - {{box: [2 * $s, 0.1 * $s, 1], at: [0.5 * $s, 1.5 * $s, 0.5]}}
    - {{box: [2 * $s, 0.1 * $s, 1], at: [0.5 * $s, -1.5 * $s, 0.5]}}
robots: [{{{}, controller: navigate}}]
task: {{reach: {{goal: [4 * $s, 0], within: 0.4 * $s, hand_goal: odometry}}}}
)",
                       scale, robot);
}

std::string office_errand(const std::string& robot, const std::string& params) {
    return fmt::format(
        "extends: office\ntask: null\nrobots: [{{name: pioneer, controller: navigate, {}, params: {{map: '{}', "
        "{}}}}}]\n",
        robot, SIMROB_BUILD_DIR "/share/simrob/worlds/maps/office.yaml", params);
}

double position_error(const Report& report, const Pose& truth) {
    return std::hypot(report.values.at(0).value - truth.position.x(), report.values.at(1).value - truth.position.y());
}

TEST(Navigate, FindsItsWayOutOfAPocketWithEachDrive) {
    const std::string baja = "model: minibaja, sensors: [{name: scan, preset: lms200, at: [1.95, 0, 0.5], rate: 10}]";
    for (const std::string& yaml : {pocket("model: pioneer", 1),
                                    pocket("model: jackal, sensors: [{name: scan, rate: 10}]", 1), pocket(baja, 2.5)}) {
        const RobotResult result = simulate(yaml)->result().robots[0];
        EXPECT_EQ(result.outcome, Outcome::success) << yaml << result.reason;
    }
}

TEST(Navigate, VisitsItsPlacesInOrderAndDrawsEachLayer) {
    std::vector<std::string> headings;
    std::set<std::string> drawn;
    double nearest_to_study = infinity;
    const auto run = simulate(
        office_errand("at: [2, 7], yaw: 0",
                      "start: [2, 7, 0], places: {hall: [5, 7], study: [3.5, 4]}, route: [study, hall]"),
        1, {}, [&](const Snapshot& now) {
            const Report& report = now.robots[0].report;
            const std::string heading = report.state.substr(0, report.state.find(" /"));
            if (headings.empty() || headings.back() != heading) headings.push_back(heading);
            for (const Drawing& drawing : report.drawings) {
                if (!drawing.points.empty()) drawn.insert(drawing.name);
            }
            nearest_to_study = std::min(nearest_to_study, (now.robots[0].links[0].position - Vec3(3.5, 4, 0)).norm());
        });
    EXPECT_EQ(run->result().outcome, Outcome::done);
    EXPECT_THAT(headings, testing::ElementsAre("to study", "to hall", "at hall"));
    EXPECT_THAT(drawn, testing::IsSupersetOf({"plan", "particles", "stretch", "course"}));
    EXPECT_LT(nearest_to_study, 0.35);
    EXPECT_LT((run->snapshot().robots[0].links[0].position - Vec3(5, 7, 0)).norm(), 0.15);
}

TEST(Navigate, TakesAnotherDoorWhenOneIsShutWithLaserOrSonars) {
    const std::string shut = "world: {objects: [{box: [1.3, 0.1, 1], at: [5.75, 6, 0.5]}]}";
    for (const std::string sensors : {"[{name: scan}]", "[{name: scan, remove: true}]"}) {
        std::string yaml =
            office_errand("at: [7.5, 7], yaw: 180deg, sensors: " + sensors, "start: [7.5, 7, 180deg], goal: [6, 4.5]");
        yaml += shut;
        std::vector<double> errors;
        const auto run = simulate(yaml, 1, {}, [&](const Snapshot& now) {
            errors.push_back(position_error(now.robots[0].report, now.robots[0].links[0]));
        });
        const RobotSnapshot end = run->snapshot().robots[0];
        EXPECT_EQ(end.contacts, 0);
        EXPECT_GT(end.distance, 10) << "the other door begins at x = 11.7";
        EXPECT_LT((end.links[0].position - Vec3(6, 4.5, 0)).norm(), 0.3);
        std::ranges::sort(errors);
        EXPECT_LT(errors[errors.size() / 2], sensors == "[{name: scan}]" ? 0.1 : 0.25);
    }
}

TEST(Navigate, FindsOutWhereItIsAndAgainWhenCarriedElsewhere) {
    // The controller is moved from one episode to another. Its wheels feel nothing of that.
    Episode first(load(office_errand("at: [2.5, 3], yaw: 1", "goal: [11.3, 12.2]")));
    Episode second(load(office_errand("at: [17, 9.5], yaw: -2", "goal: [0, 0]")));
    std::vector<std::string> warnings;
    const auto controller = ControllerLoader(assets().files(), in_process(), warnings)
                                .start(first.controller_of(0), first.describe(0), 0.1);
    Decision decision;
    Pose odometry_so_far;
    for (Episode* episode : {&first, &second}) {
        const Pose offset = odometry_so_far;
        const double since = episode == &first ? 0 : first.time();
        double error = infinity;
        while (episode->time() < (episode == &first ? 5 : 60) && decision.progress == Progress::running) {
            std::vector<Reading> readings(episode->read(0).begin(), episode->read(0).end());
            for (Reading& reading : readings) {
                reading.time += since;
                reading.count += episode == &first ? 0 : 1000;
            }
            std::vector<double>& odometry = readings.back().values;
            odometry_so_far = offset * Pose{{odometry[0], odometry[1], 0}, rotation_from(odometry[2])};
            odometry = {odometry_so_far.position.x(), odometry_so_far.position.y(), odometry_so_far.yaw(), odometry[3],
                        odometry[4]};
            decision = controller->step(since + episode->time(), readings);
            error = position_error(decision.report.value(), episode->snapshot().robots[0].links[0]);
            episode->command(0, decision.command.value());
            episode->advance();
        }
        EXPECT_LT(error, 0.15);
        EXPECT_EQ(episode->snapshot().robots[0].contacts, 0);
    }
    EXPECT_EQ(decision.progress, Progress::done);
    EXPECT_LT((second.snapshot().robots[0].links[0].position - Vec3(11.3, 12.2, 0)).norm(), 0.3);
}

TEST(Navigate, AvoidsWalkersThatWouldHitARobotGoingStraight) {
    for (const char* points : {"[[4, -2.4, 0.8], [4, 5, 0.8]]", "[[7, 0, 0.8], [-3, 0, 0.8]]"}) {
        const std::string yaml = fmt::format(R"(
world: {{objects: [{{cylinder: {{radius: 0.25, height: 1.6}}, path: {{points: {}, speed: 0.6}}}}]}}
robots: [{{model: pioneer, controller: navigate, params: {{goal: [8, 0], speed: 1}}}}]
task: {{reach: {{goal: [8, 0], within: 1.5}}}}  # with nothing else in sight, its odometry drifts
)",
                                             points);
        EXPECT_EQ(simulate(yaml)->result().outcome, Outcome::success) << points;
        EXPECT_THAT(simulate(yaml, 1, {.controllers = {Replacement("constant")}})->result().robots[0].reason,
                    mentions("touched"));
    }
}

TEST(Navigate, TracksWhatOnlyItsSecondLaserSees) {
    const std::string yaml = R"(
world: {objects: [{cylinder: {radius: 0.2, height: 1.6}, path: {points: [[-2, -2, 0.8], [-2, 5, 0.8]], speed: 0.5}}]}
robots:
  - model: pioneer
    sensors: [{name: rear, preset: lms200, at: [-0.2, 0, 0.4], yaw: 180deg, rate: 10}]
    controller: navigate
    params: {goal: [8, 0], speed: 0.2}
duration: 4
)";
    const RobotSnapshot end = simulate(yaml)->snapshot().robots[0];
    const auto bodies = std::ranges::find(end.report.drawings, "movers", &Drawing::name);
    ASSERT_NE(bodies, end.report.drawings.end());
    ASSERT_EQ(bodies->points.size(), 9);  // where it is, and where it will be over two seconds
    const auto miss = [&](const std::array<double, 3>& drawn, const Vec3& truth) {
        return (end.links[0].to_parent(Vec3(drawn.data())) - truth).head<2>().norm();
    };
    EXPECT_LT(miss(bodies->points.front(), {-2, 0, 0}), 0.2);
    EXPECT_LT(miss(bodies->points.back(), {-2, 1, 0}), 0.4);
}

TEST(Navigate, BacksOffWhenItMakesNoHeadwayAndGoesRound) {
    // The laser looks over a low fence, against which the motors stall.
    const std::string yaml = R"(
world: {objects: [{box: [0.1, 0.5, 0.2], at: [1.5, 0, 0.1]}]}
robots:
  - drive: {type: differential, track: 0.33, wheel_radius: 0.1, max_speed: 0.4, max_torque: 1.5}
    body: {box: [0.4, 0.3, 0.2], at: [0, 0, 0.15], mass: 15}
    sensors: [{preset: lds-01, at: [0, 0, 0.4]}, {name: wheels, type: encoder}]
    controller: navigate
task: {reach: {goal: [3, 0], allow_contact: true, hand_goal: odometry}}
)";
    std::set<std::string> states;
    const auto run = simulate(yaml, 1, {}, [&](const Snapshot& now) { states.insert(now.robots[0].report.state); });
    EXPECT_THAT(states, testing::Contains(mentions("backing_off")));
    EXPECT_EQ(run->result().outcome, Outcome::success);
}

TEST(Navigate, GivesUpOnAGoalInAWall) {
    const auto run = simulate(office_errand("at: [2, 7], yaw: 0", "start: [2, 7, 0], goal: [19.5, 13.5]"));
    EXPECT_EQ(run->result().outcome, Outcome::gave_up);
    EXPECT_THAT(run->snapshot().robots[0].report.state, mentions("no way to goal"));
}

TEST(Navigate, GivesUpWhenShutInByWhatOnlyItsSensorsShow) {
    const auto run = simulate(office_errand("at: [2.5, 4], yaw: 0", "start: [2.5, 4, 0], goal: [6, 7]") +
                              "world: {objects: [{box: [1.3, 0.1, 1], at: [3.4, 6, 0.5]}]}\nduration: 200");
    EXPECT_EQ(run->result().outcome, Outcome::gave_up);
    EXPECT_EQ(run->snapshot().robots[0].contacts, 0);
}

TEST(Navigate, SaysWhatIsWrongWithItsErrand) {
    const auto reason = [](const std::string& keys) {
        return simulate("robots: [{controller: navigate, " + keys + "}]")->result().robots[0].reason;
    };
    EXPECT_THAT(reason("params: {}"), mentions("nowhere to go"));
    EXPECT_THAT(reason("params: {places: {lab: [1, 2]}, route: [lap]}"), mentions("'lap'", "Known: lab"));
    EXPECT_THAT(reason("params: {goal: [1, 2], start: [0, 0, 0]}"), mentions("give a `map`"));
    EXPECT_THAT(reason("params: {goal: [9000, 9000]}"), mentions("too large"));
    EXPECT_THAT(reason("params: {goal: [1, 2]}, drive: {type: differential, track: 0.3, wheel_radius: 0.1}"),
                mentions("needs a laser"));
    EXPECT_THAT(error_of([&] { reason("params: {start: [1, 2]}"); }), mentions("test.yaml:1", "[x, y, yaw]"));
    EXPECT_THAT(error_of([&] { reason("params: {places: [1, 2]}"); }), mentions("test.yaml:1", "kitchen"));
    EXPECT_THAT(error_of([&] { reason("params: {map: nowhere.yaml}"); }), mentions("test.yaml:1", "nowhere.yaml"));
}

}  // namespace
}  // namespace simrob::host::test

#include <fmt/format.h>

#include <algorithm>

#include "runtime/control/controller_loader.hpp"
#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

/// A street made only of boxes, with no task. `kerbs` and `cars` are stretches of x.
std::string box_street(const std::vector<Vec2>& kerbs, const std::vector<Vec2>& cars) {
    std::string yaml =
        "robots: [{name: baja, model: minibaja, controller: park_fsa, at: [0, {uniform: [3.25, 4.6]}],\n"
        "          yaw: {uniform: [-3deg, 3deg]}}]\nworld:\n  objects:\n";
    for (const Vec2& kerb : kerbs) {
        yaml += fmt::format("  - {{box: [{}, 2, 0.15], at: [{}, -1, 0.075]}}\n", kerb[1] - kerb[0], kerb.mean());
    }
    for (const Vec2& car : cars) {
        yaml += fmt::format("  - {{box: [{}, 1.8, 1.4], at: [{}, {{uniform: [1, 1.15]}}, 0.7]}}\n", car[1] - car[0],
                            car.mean());
    }
    return yaml + "  - {box: [200, 1, 5], at: [50, -2.5, 2.5]}\n";
}

/// Checks, on the true state, that the whole buggy ends well parked between two values of x.
void expect_parks(const std::string& street, double from, double to, const Overrides& overrides = {},
                  double distance = 0.25) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        SCOPED_TRACE(seed);
        const auto run = simulate(street, seed, overrides);
        const RobotSnapshot end = run->snapshot().robots[0];
        const Pose& pose = end.links[0];
        EXPECT_EQ(run->result().outcome, Outcome::done);
        EXPECT_LT(run->episode().time(), 60);
        EXPECT_EQ(end.contacts, 0);
        EXPECT_NEAR(pose.yaw(), 0, 2 * degree);
        EXPECT_NEAR(pose.to_parent({0.8, -0.7, 0}).y(), distance, 0.04);
        EXPECT_GT(pose.position.x() - 0.35, from);
        EXPECT_LT(pose.position.x() + 1.95, to);
    }
}

const std::vector<Vec2> whole_kerb{{-20, 150}};
const std::vector<Vec2> tight_third_gap{{-2, 2}, {2.5, 7}, {9.99, 14}, {18.14, 22}, {28, 32}};

TEST(ParkFsa, PassesShortGapsAndTakesTheFirstThatFits) {
    expect_parks(box_street(whole_kerb, tight_third_gap), 14, 18.14);
}

TEST(ParkFsa, ParksWithSlowShortSonarsAmongSmoothSurfaces) {
    const Overrides real_parts{.robots = {Replacement("minibaja_hcsr04")}};
    expect_parks(box_street(whole_kerb, {{-2, 2}, {2.5, 7}, {9.99, 14}, {18.5, 22}}), 14, 18.5, real_parts);
    for (std::uint64_t seed = 301; seed <= 306; ++seed) {
        EXPECT_EQ(simulate("extends: parking", seed, real_parts)->result().outcome, Outcome::success) << seed;
    }
}

TEST(ParkFsa, CopesWithOneCarOrNone) {
    expect_parks(box_street(whole_kerb, {{1, 5}}), 5, 12);
    expect_parks(box_street(whole_kerb, {{10, 14}}), 0, 10);
    expect_parks(box_street(whole_kerb, {}), 0, 12);
}

TEST(ParkFsa, DoesNotTakeARowOfTouchingCarsForTheKerb) {
    expect_parks(box_street(whole_kerb, {{-2, 25}, {30, 34}}), 25, 30);
}

TEST(ParkFsa, DoesNotParkAtAGarageEntranceOrOnACorner) {
    expect_parks(box_street({{-20, 4}, {7.5, 150}}, {{-2, 2.5}, {9, 13}, {18, 22}}), 13, 18);
    expect_parks(box_street({{-20, 5}, {13, 150}}, {{-2, 2.5}}), 13, 22);
    expect_parks(box_street({{-20, -2}, {5, 150}}, {{7, 11}, {16, 20}}), 11, 16);
    expect_parks(box_street({{-20, 7.5}, {15, 150}}, {{-2, 2.5}}), 2.5, 7.5);
    const std::string step_in_entrance = "  - {box: [7, 1, 0.15], at: [6, -1.5, 0.075]}\n";
    expect_parks(box_street({{-20, 2.5}, {9.5, 150}}, {{-2, 2.5}, {10, 14}, {19, 23}}) + step_in_entrance, 14, 19);
}

TEST(ParkFsa, ParksAtTheDistanceAskedForInEitherEngine) {
    expect_parks(box_street(whole_kerb, tight_third_gap), 14, 18.14,
                 {.params = typed({"kerb_distance=35cm"}), .values = typed({"physics.engine=kinematic"})}, 0.35);
}

TEST(ParkFsa, PicksItsSonarsByPoseAndNotByNameOrOrder) {
    const std::string sonar = "type: sonar, range: [0.03, 6], sigma: 0.02, rate: 5";
    expect_parks(
        box_street(whole_kerb, tight_third_gap), 14, 18.14,
        {.values = typed({fmt::format("robots.0.sensors=[{{name: front, at: [0.3, -0.7, 0.1], yaw: 270deg, {0}}}, "
                                      "{{name: a, at: [-0.35, 0, 0.5], yaw: -180deg, {0}}}, "
                                      "{{name: rear, at: [1.95, 0, 0.5], {0}}}, "
                                      "{{name: b, at: [1.9, -0.7, 0.12], yaw: -90deg, {0}}}]",
                                      sonar)})});
}

/// The Mini-Baja with only these sonars.
Overrides with_sonars(const std::vector<std::string>& poses) {
    std::string sonars;
    for (std::size_t i = 0; i < poses.size(); ++i) {
        sonars += fmt::format("{{name: s{}, type: sonar, range: [0.03, 6], sigma: 0.02, {}}}, ", i, poses[i]);
    }
    return {.values = typed({"robots.0.sensors=[" + sonars + "{name: wheels, type: encoder, ticks: 1000}]"})};
}

const std::string low_right = "at: [1.1, -0.7, 0.2], yaw: -90deg";

TEST(ParkFsa, MakesDoWithOneSonarThatHearsTheKerbAtAll) {
    for (const char* pose : {"at: [0.8, -0.7, 0.3], yaw: -55deg", "at: [-0.3, -0.7, 0.3], yaw: -125deg",
                             "at: [1.95, -0.4, 0.3], yaw: -45deg", "at: [1, -0.7, 0.6], yaw: -90deg"}) {
        for (std::uint64_t seed = 11; seed <= 13; ++seed) {
            const RobotResult result = simulate("extends: parking", seed, with_sonars({pose}))->result().robots[0];
            EXPECT_EQ(result.outcome, Outcome::success) << pose << ", seed " << seed << ": " << result.reason;
        }
    }
}

TEST(ParkFsa, TakesNeitherTheRoadNorTheKerbNorParkedCarsForAnObstacle) {
    expect_parks(box_street(whole_kerb, tight_third_gap), 14, 18.14,
                 with_sonars({low_right, "at: [1.95, -0.7, 0.1], yaw: -10deg", "at: [-0.35, -0.7, 0.1], yaw: -170deg",
                              "at: [1.95, 0, 0.4], pitch: 12deg", "at: [0, -0.7, 0.4], yaw: -90deg, pitch: 15deg"}));
}

TEST(ParkFsa, StopsForAnObstacleThatOnlyATurnedOrTiltedSonarHears) {
    const std::string blocked =
        box_street(whole_kerb, {{-2, 60}}) + "  - {box: [1, 6, 1], at: [12, 5, 0.5]}\nduration: 15";
    for (const char* pose : {"at: [1.95, 0.5, 0.4], yaw: -25deg", "at: [1.95, 0, 0.6], pitch: 10deg"}) {
        const RobotSnapshot end = simulate(blocked, 1, with_sonars({low_right, pose}))->snapshot().robots[0];
        EXPECT_EQ(end.contacts, 0) << pose;
        EXPECT_EQ(end.report.state, "waiting") << pose;
    }
}

TEST(ParkFsa, GuessesAKerbThatOnlyTheRearSonarHearsOnTheWayIn) {
    const Overrides layout =
        with_sonars({"at: [1, -0.7, 0.7], yaw: -90deg, pitch: -12deg", "at: [-0.35, 0, 0.25], yaw: 180deg"});
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        const auto run = simulate(box_street(whole_kerb, tight_third_gap) + "task: park", seed, layout);
        EXPECT_EQ(run->result().outcome, Outcome::success) << seed << ": " << run->result().robots[0].reason;
    }
}

TEST(ParkFsa, SaysWhatAUselessLayoutLacks) {
    const auto reason = [](const std::vector<std::string>& poses) {
        const Result result = simulate("extends: parking", 1, with_sonars(poses))->result();
        EXPECT_EQ(result.outcome, Outcome::controller_error);
        return result.robots[0].reason;
    };
    const std::string left = "at: [1, 0.7, 0.2], yaw: 90deg";
    EXPECT_THAT(reason({left, "at: [1, -0.7, 0.3], yaw: -90deg, pitch: 15deg"}),
                mentions("gaps between cars", "'s0' looks another way, 's1' hears the road first"));
    EXPECT_THAT(reason({left, "at: [1, -0.7, 0.7], yaw: -90deg, pitch: -14deg"}),
                mentions("hears the kerb", "'s0' looks another way, 's1' passes over it"));
    EXPECT_THAT(reason({}), mentions("needs a sonar that looks to the right"));
}

const Overrides any_gap{.params = typed({"shortest_gap=1"})};

TEST(ParkFsa, ShuntsIntoAGapOfOnePointThreeLengthsAndPassesAShorterOne) {
    // 2.6 m is less than the buggy's diagonal, so it could never turn there.
    expect_parks(box_street(whole_kerb, {{-2, 2}, {2.5, 7}, {9.6, 14}, {16.99, 22}, {28, 32}}), 14, 16.99, any_gap);
}

TEST(ParkFsa, LeavesAGapInWhichItHearsAnObstacleAndSearchesOn) {
    // Once the buggy has passed, a tall thing is lowered into the gap.
    const std::string street =
        box_street(whole_kerb, {{-2, 2}, {6.5, 11}, {16, 20}}) +
        "  - {box: [0.6, 1.6, 99], path: {points: [[3.3, 0.9, 55], [3.3, 0.9, -49]], speed: 1}}\n";
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const RobotSnapshot end = simulate(street, seed)->snapshot().robots[0];
        EXPECT_EQ(end.contacts, 0);
        EXPECT_EQ(end.report.state, "stopped");
        EXPECT_GT(end.links[0].position.x(), 10);
    }
}

TEST(ParkFsa, EntersAndLeavesBaysOfAnyAngle) {
    for (int degrees = 45; degrees <= 135; degrees += 15) {
        const Overrides there_and_back{
            .params = typed({"pull_out=true"}),
            .values = typed({fmt::format("let.angle={}deg", degrees), "task.park_in_bay.pull_out=true"})};
        const RobotResult result = simulate("extends: bay_parking", degrees, there_and_back)->result().robots[0];
        EXPECT_EQ(result.outcome, Outcome::success) << degrees << ": " << result.reason;
    }
}

TEST(ParkFsa, NoticesThatItsSonarsAreNoisierThanStated) {
    expect_parks(box_street(whole_kerb, {{-2, 2}, {2.5, 7}, {9.99, 14}, {19, 23}}), 14, 19,
                 {.values = typed({"noise=3"})});
}

TEST(ParkFsa, SaysSoIfItNeverHearsAKerb) {
    const auto run = simulate(box_street({}, {{-2, 2}}), 1, {.params = typed({"search_distance=20"})});
    EXPECT_EQ(run->result().outcome, Outcome::gave_up);
    EXPECT_EQ(run->snapshot().robots[0].report.state, "no_kerb");
}

TEST(ParkFsa, GivesUpWithoutAGapAndWaitsBehindAnObstacle) {
    const std::string full = box_street(whole_kerb, {{-2, 60}});
    EXPECT_EQ(simulate(full, 1, {.params = typed({"search_distance=20"})})->result().outcome, Outcome::gave_up);
    const auto blocked = simulate(full + "  - {box: [1, 6, 1], at: [12, 5, 0.5]}\nduration: 30");
    EXPECT_EQ(blocked->snapshot().robots[0].contacts, 0);
    EXPECT_EQ(blocked->snapshot().robots[0].report.state, "waiting");
    EXPECT_NEAR(blocked->snapshot().robots[0].speed, 0, 0.1);
}

TEST(ParkFsa, KeepsItsLaneAndReportsItsStatesInOrder) {
    std::vector<std::string> states;
    Bounds lane;
    const auto run = simulate("extends: parking_and_leaving", 3, {}, [&](const Snapshot& now) {
        const RobotSnapshot& robot = now.robots[0];
        if (states.empty() || states.back() != robot.report.state) states.push_back(robot.report.state);
        if (robot.report.state == "searching") lane.extend(robot.links[0].position);
    });
    EXPECT_EQ(run->result().outcome, Outcome::success);
    EXPECT_THAT(states, testing::ElementsAre("searching", "positioning_outside", "entering", "positioning_inside",
                                             "aligning", "stopped", "backing_up", "pulling_out", "rejoined"));
    EXPECT_GT(lane.sizes().x(), 15);
    EXPECT_LT(lane.sizes().y(), 0.25);
}

TEST(ParkFsa, FollowsARunThatAnotherDrives) {
    // A second automaton sees the same readings, but its commands go nowhere, and its speeds differ.
    const Scenario scenario = load("extends: parking");
    std::vector<std::string> warnings;
    Simulation driven = std::move(*simulation_of(scenario));
    ControllerChoice choice = scenario.robots[0].controller;
    choice.params = parse("{kerb_distance: 25cm, search_speed: 3, parking_speed: 0.1}");
    const auto passenger =
        ControllerLoader(assets().files(), in_process(), warnings).start(choice, driven.episode().describe(0), 0.1);
    std::string state;
    while (!driven.done() && state != "stopped") {
        driven.tick([&](const Snapshot& now) {
            state = passenger->step(now.time, now.robots[0].readings).report.value().state;
            EXPECT_EQ(state, now.robots[0].report.state);
        });
    }
    EXPECT_EQ(state, "stopped");
}

TEST(ParkFsa, MeetsTheTaskInEachBundledStreet) {
    for (const char* name : {"parking", "parking_and_leaving", "parking_at_corner", "model_street", "tight_parking",
                             "bay_parking", "angled_parking"}) {
        for (std::uint64_t seed = 1; seed <= 4; ++seed) {
            const RobotResult result = simulate(fmt::format("extends: {}", name), seed)->result().robots[0];
            EXPECT_EQ(result.outcome, Outcome::success) << name << ", seed " << seed << ": " << result.reason;
        }
    }
}

TEST(ParkFsa, ScalesItsDefaultsToAModelCarWhoseReadingsComeLate) {
    Overrides late;
    for (const char* sensor : {"front", "rear", "right_front", "right_rear", "right_high", "wheels"}) {
        late.values.emplace_back(fmt::format("robots.car.sensors.{}.latency", sensor), "120ms");
    }
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        SCOPED_TRACE(seed);
        const auto run = simulate("extends: model_street", seed, late);
        EXPECT_EQ(run->result().outcome, Outcome::success);
        EXPECT_NEAR(metric(*run, "kerb_distance"), 0.11 * 0.43, 0.01);
        EXPECT_LT(metric(*run, "time"), 40);
    }
}

TEST(ParkFsa, DoesNotTakeOneEchoFromTheEndOfABoxForTheKerb) {
    Overrides mirrors;
    for (const char* sonar : {"front", "rear", "right_front", "right_rear", "right_high"}) {
        mirrors.values.emplace_back(fmt::format("robots.car.sensors.{}.model", sonar), "acoustic");
    }
    for (const std::uint64_t seed : {8, 22}) {
        EXPECT_EQ(simulate("extends: model_street", seed, mirrors)->result().outcome, Outcome::success) << seed;
    }
}

TEST(ParkingScenario, DrawsStreetsWithinItsStatedLimits) {
    const ScenarioFile file(parse("extends: parking"), {}, assets());
    Eigen::AlignedBox1d starts;
    for (std::uint64_t seed = 1; seed <= 300; ++seed) {
        const Scenario scenario = file.draw(seed);
        const Pose& start = scenario.robots[0].start;
        const auto [nearer, farther] =
            std::minmax({start.to_parent({-0.35, -0.7, 0}).y(), start.to_parent({1.95, -0.7, 0}).y()});
        starts.extend(Eigen::Matrix<double, 1, 1>(nearer)).extend(Eigen::Matrix<double, 1, 1>(farther));
        EXPECT_LE(std::abs(start.yaw()), 3 * degree);

        std::vector<double> gaps;
        double last_end = 0;
        for (const Object& car : std::span(scenario.world.objects).subspan(1)) {
            const Bounds box = transformed(car.geom.envelope().bounds(), car.geom.pose);
            EXPECT_LE(box.sizes().y(), 1.85 + 1e-9);
            EXPECT_GE(nearer - box.max().y(), 0.4 - 1e-9);
            if (last_end > 0) gaps.push_back((box.min().x() - last_end) / 2.3);
            last_end = box.max().x();
        }
        EXPECT_LE(gaps.front(), 1.3);
        EXPECT_EQ(std::ranges::count_if(gaps, [](double gap) { return gap > 1.3; }), 1);
        EXPECT_NEAR(std::ranges::max(gaps), 2.4, 0.6);
    }
    EXPECT_NEAR(starts.min()[0], 2.05, 0.05);
    EXPECT_NEAR(starts.max()[0], 3.95, 0.051);
}

}  // namespace
}  // namespace simrob::host::test

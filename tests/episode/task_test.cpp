#include <fmt/format.h>

#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

RobotResult verdict_on(const std::string& yaml, const Overrides& overrides = {}) {
    return simulate(yaml, 1, overrides)->result().robots.front();
}

const std::string driving_at_a_wall = R"(
robots: [{controller: constant, params: {speed: 1}}]
world: {objects: [{name: wall, box: [0.2, 9, 2], at: [12.1, 0, 1]}]}
physics: {engine: kinematic}
noise: false
)";

TEST(ReachTask, EndsTheEpisodeOnArrival) {
    const auto run = simulate(driving_at_a_wall + "task: {reach: {goal: [10, 0], within: 1}}");
    EXPECT_EQ(run->result().outcome, Outcome::success);
    EXPECT_NEAR(run->episode().time(), 9, 0.011);
    EXPECT_NEAR(metric(*run, "goal_distance"), 1, 0.011);
}

TEST(ReachTask, FailsOnAMissOrAContact) {
    EXPECT_THAT(verdict_on(driving_at_a_wall + "task: {reach: {goal: [5, 3]}}\nduration: 9").reason,
                mentions("5.00 m from the goal"));
    EXPECT_THAT(verdict_on(driving_at_a_wall + "task: {reach: {goal: [20, 0]}}").reason, mentions("touched 'wall'"));
    EXPECT_THAT(verdict_on("robots: [{params: {speed: 1}}]\nworld: {ground: false, objects: [{box: [2, 2, "
                           "0.1]}]}\ntask: {reach: {goal: [5, 0], allow_contact: true}}")
                    .reason,
                mentions("fell"));
}

TEST(ReachTask, CanHandItsGoalToTheController) {
    const auto goal_seen = [](const char* frame) {
        const auto run =
            simulate(fmt::format("robots: [{{at: [1, 1], yaw: 90deg, controller: {}}}]\nduration: 0.1\n"
                                 "task: {{reach: {{goal: [0, 4], hand_goal: {}}}}}",
                                 test_plugin("probe"), frame));
        const std::vector<ReportedValue> values = run->snapshot().robots[0].report.values;
        return Vec2(values.at(0).value, values.at(1).value);
    };
    EXPECT_TRUE(goal_seen("world").isApprox(Vec2(0, 4)));
    EXPECT_TRUE(goal_seen("odometry").isApprox(Vec2(3, 1)));
}

TEST(ReachTask, WithAHeadingNeedsThatAndAStandstill) {
    const auto standing = [](const char* keys) {
        return simulate(
            fmt::format("robots: [{{yaw: 178deg}}]\nduration: 1\ntask: {{reach: {{goal: [0, 0], {}}}}}", keys));
    };
    EXPECT_EQ(standing("goal_yaw: -179.5deg")->result().outcome, Outcome::success);
    EXPECT_THAT(standing("goal_yaw: -177deg")->result().robots[0].reason, mentions("5.0deg from", "within 3deg"));
    const auto lenient = standing("goal_yaw: -177deg, within_yaw: 6deg");
    EXPECT_EQ(lenient->result().outcome, Outcome::success);
    EXPECT_NEAR(metric(*lenient, "heading_error"), -5 * degree, 1e-6);
    EXPECT_THAT(verdict_on(driving_at_a_wall + "task: {reach: {goal: [5, 0], goal_yaw: 0}}\nduration: 5").reason,
                mentions("had to stand still"));
    EXPECT_THAT(error_of([&] { standing("within_yaw: 1deg"); }), mentions("test.yaml:3", "give a `goal_yaw`"));
}

TEST(ReachTask, HandsItsHeadingOverInTheSameFrame) {
    const auto heading_handed = [](const char* frame) {
        const Episode episode(load(fmt::format(
            "robots: [{{yaw: 90deg}}]\ntask: {{reach: {{goal: [0, 4], goal_yaw: -120deg, hand_goal: {}}}}}", frame)));
        return rule::angle.read(*episode.controller_of(0).inherited_params.find("goal_yaw"));
    };
    EXPECT_NEAR(heading_handed("world"), -120 * degree, 1e-9);
    EXPECT_NEAR(heading_handed("odometry"), 150 * degree, 1e-9);
}

TEST(SurviveTask, NeedsTheWholeTimeTheDistanceAndNoContact) {
    const std::string task = "task: {survive: {min_distance: 8}}\n";
    EXPECT_EQ(verdict_on(driving_at_a_wall + task + "duration: 9").outcome, Outcome::success);
    EXPECT_THAT(verdict_on(driving_at_a_wall + task + "duration: 7").reason, mentions("drove 7.00 m"));
    EXPECT_THAT(verdict_on(driving_at_a_wall + task + "duration: 20").reason, mentions("touched"));
    EXPECT_THAT(verdict_on("robots: [{}]\nworld: {ground: false}\ntask: survive").reason, mentions("fell"));
}

TEST(Tasks, TheEpisodeWaitsForEveryVerdictAndTakesTheWorst) {
    const auto run = simulate(R"(
robots:
  - {params: {speed: 1}, task: {reach: {goal: [2, 0]}}}
  - {at: [0, 5], task: {reach: {goal: [2, 5]}}}
  - {at: [0, 9]}
duration: 6
)");
    const Result result = run->result();
    EXPECT_EQ(run->episode().time(), 6);
    EXPECT_EQ(result.outcome, Outcome::failure);
    EXPECT_EQ(result.robots[0].outcome, Outcome::success);
    EXPECT_EQ(result.robots[2].outcome, Outcome::timeout);
}

TEST(Tasks, AVerdictStandsWhateverTheControllerDoesLater) {
    const std::string yaml = "duration: 2\nrobots: [{params: {act: give_up}, controller: " + test_plugin("probe") +
                             "}, {at: [0, 5], task: survive}]\n";
    EXPECT_EQ(verdict_on(yaml + "task: {reach: {goal: [0, 0]}}").outcome, Outcome::success);
    EXPECT_THAT(verdict_on(yaml + "task: {reach: {goal: [9, 0]}}").reason, mentions("gave up"));
}

/// The buggy starts where it is to be judged. Cars stand at x = 4 to 8 and 13 to 17; there is no kerb from 40 to 45.
std::string standing_at(const std::string& pose, const std::string& task = "park") {
    return fmt::format(R"(
robots: [{{model: minibaja, {}}}]
world:
  objects:
    - {{box: [60, 3, 0.15], at: [10, -1.5, 0.075]}}
    - {{box: [20, 3, 0.15], at: [55, -1.5, 0.075]}}
    - {{at: [4, 1, 0.7], row: [{{box: [4, 1.7, 1.4]}}, {{box: [4, 1.7, 1.4], gap: 5}}]}}
task: {}
duration: 2
)",
                       pose, task);
}

TEST(ParkTask, MeasuresTheRightSideAgainstTheKerb) {
    const auto run = simulate(standing_at("at: [9.5, 0.95], yaw: 2deg"));
    EXPECT_EQ(run->result().outcome, Outcome::success);
    EXPECT_NEAR(metric(*run, "kerb_distance"), 0.95 - 0.7 * 0.99939 + 0.8 * 0.0349, 1e-4);
    EXPECT_NEAR(metric(*run, "heading_error"), 2 * degree, 1e-6);
    EXPECT_NEAR(metric(*run, "gap_length"), 5, 0.06);
}

TEST(ParkTask, RefusesEachKindOfBadParking) {
    EXPECT_THAT(verdict_on(standing_at("at: [9.5, 0.95], yaw: 3.5deg")).reason, mentions("3.5 deg from parallel"));
    EXPECT_THAT(verdict_on(standing_at("at: [9.5, 1.12]")).reason, mentions("0.42"));
    EXPECT_THAT(verdict_on(standing_at("at: [9.5, 0.78]")).reason, mentions("0.08"));
    EXPECT_THAT(verdict_on(standing_at("at: [39, 0.95]")).reason, mentions("no kerb"));
    EXPECT_THAT(verdict_on(standing_at("at: [20, 0.95], params: {speed: 0.2}")).reason, mentions("still moving"));
    EXPECT_THAT(verdict_on(standing_at("at: [9.5, 0.95]", "{park: {pull_out: true}}")).reason,
                mentions("did not pull out"));
}

TEST(ParkTask, RefusesALateOrLaterGap) {
    EXPECT_THAT(verdict_on("extends: parking\ntask: {park: {time_limit: 10}}").reason, mentions("10 s is allowed"));
    EXPECT_THAT(verdict_on("extends: parking\ntask: {park: {fitting_gap: 0.5}}").reason, mentions("passed a gap"));
}

/// Three bays of 2.5 by 5 m open onto y = 0 from x = 10 on. The buggy's middle is 0.8 m ahead of its origin.
std::string in_bays(const std::string& pose, const std::string& keys = "") {
    return fmt::format(
        "robots: [{{model: minibaja, {}}}]\ntask: {{park_in_bay: {{at: [10, 0], count: 3, {}}}}}\nduration: 2", pose,
        keys);
}

TEST(ParkInBayTask, MeasuresFromTheCentreLineFacingEitherWay) {
    for (const char* pose : {"at: [13.95, -3], yaw: 90deg", "at: [13.95, -1], yaw: -90deg"}) {
        const auto run = simulate(in_bays(pose));
        EXPECT_EQ(run->result().outcome, Outcome::success) << pose;
        EXPECT_EQ(metric(*run, "bay"), 2);
        EXPECT_NEAR(metric(*run, "offset"), 0.2, 1e-4);
    }
    // At 60 degrees, the third bay's centre line leaves the aisle at x = 10 + 6.25 / sin 60 = 17.217.
    const auto slanting = simulate(in_bays("at: [18.217, -1.732], yaw: -58deg", "angle: 60deg"));
    EXPECT_EQ(slanting->result().outcome, Outcome::success);
    EXPECT_EQ(metric(*slanting, "bay"), 3);
    EXPECT_NEAR(metric(*slanting, "offset"), 0.8 * std::sin(2 * degree), 1e-3);
    EXPECT_NEAR(metric(*slanting, "heading_error"), 2 * degree, 1e-4);
}

TEST(ParkInBayTask, RefusesEachKindOfBadParking) {
    const auto reason = [](const std::string& pose, const std::string& keys = "") {
        return verdict_on(in_bays(pose, keys)).reason;
    };
    EXPECT_THAT(reason("at: [13, 3]"), mentions("not in a bay"));
    EXPECT_THAT(reason("at: [14.5, -3], yaw: 90deg"), mentions("out of bay 2 by 0.20 m"));
    EXPECT_THAT(reason("at: [13.75, -1.5], yaw: 90deg"), mentions("out of bay 2 by 0.45 m"));
    EXPECT_THAT(reason("at: [13.75, -4.9], yaw: 90deg"), mentions("out of bay 2 by 0.25 m"));
    EXPECT_THAT(reason("at: [18.75, -3], yaw: 90deg"), mentions("out of bay 3 by 1.95 m"));
    EXPECT_THAT(reason("at: [13.75, -3], yaw: 96deg"), mentions("6.0 deg to its bay"));
    EXPECT_THAT(reason("at: [13.75, -3], yaw: 90deg, params: {speed: 0.2}"), mentions("still moving"));
    EXPECT_THAT(reason("at: [13.75, -3], yaw: 90deg", "pull_out: true"), mentions("did not pull out"));
}

}  // namespace
}  // namespace simrob::host::test

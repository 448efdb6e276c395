// What a task tells the user of itself.
#include "support/harness.hpp"

namespace simrob::host {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(TaskWords, GiveTheTasksOwnNumbersWithUnits) {
    const Episode episode(test::load(R"(
robots:
  - {name: a, task: {reach: {goal: [3, 4], within: 20cm, goal_yaw: 90deg}}}
  - {name: b, at: [0, 2], task: {route: {points: [[2, 2], [2, 5]], allow_contact: true}}}
  - {name: c, at: [0, -2]}
)"));
    const std::vector<RobotSnapshot> robots = episode.snapshot().robots;
    EXPECT_THAT(episode.task_of(0).instructions,
                AllOf(HasSubstr("0.2 m"), HasSubstr("(3 m, 4 m)"), HasSubstr("90°"), HasSubstr("touch")));
    EXPECT_THAT(robots[0].task_status, HasSubstr("5.00 m"));
    EXPECT_THAT(episode.task_of(1).instructions, Not(HasSubstr("touch")));
    EXPECT_THAT(robots[1].task_status, AllOf(HasSubstr("0 of 2"), HasSubstr("2.00 m")));
    EXPECT_EQ(episode.task_of(2).instructions + robots[2].task_status, "");
}

TEST(TaskWords, SayWhetherTheGapToAWallIsTooWideOrTooNarrow) {
    for (const auto& [y, words] : {std::pair{0.3, "0.25 m: 0.15 m too narrow"}, {0.55, "0.50 m: 0.10 m too wide"}}) {
        Episode episode(test::load(R"(
world: {objects: [{box: [9, 0.2, 1], at: [0, -0.3, 0.5]}]}
robots:
  - at: [0, )" + std::to_string(y) +
                                   R"(]
    drive: {type: differential, track: 0.3, wheel_radius: 0.05}
    body: {box: [0.5, 0.5, 0.1], at: [0, 0, 0.1]}
task: {follow: {along: wall, distance: 0.4, length: 5, settle: 0}})"));
        episode.advance();
        EXPECT_THAT(episode.snapshot().robots[0].task_status, HasSubstr(words));
    }
}

TEST(TaskWords, ARobotThatPassesItsGoalIsToldHowNearItCame) {
    const auto run = test::simulate(R"(
noise: false
physics: {engine: kinematic}
robots: [{model: pioneer, controller: constant, params: {speed: 0.5}, task: {reach: {goal: [1, 0.75]}}}]
duration: 10)");
    EXPECT_THAT(run->result().robots[0].reason, AllOf(HasSubstr("nearest at 2."), HasSubstr("0.75 m away")));
}

TEST(TaskWords, AFailureSaysIfTheTimeRanOut) {
    const auto run = test::simulate("robots: [{task: {reach: {goal: [9, 0]}}}]\nduration: 0.5");
    EXPECT_THAT(run->result().robots[0].reason, HasSubstr("the time limit of 0.5 s ran out"));
}

}  // namespace
}  // namespace simrob::host

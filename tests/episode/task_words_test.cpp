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

}  // namespace
}  // namespace simrob::host

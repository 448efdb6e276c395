#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

std::string walker(const std::string& keys = "", const std::string& more = "") {
    return "noise: false\nduration: 2\ntask: walk\nrobots: [{model: tetra_l2j, " + keys + "}]\n" + more;
}

std::string walk_reason(const Simulation& simulation) {
    return simulation.result().robots.front().reason;
}

TEST(WalkTask, OneThatStandsHasAllFeetDownAndGetsNowhere) {
    const auto standing = simulate(walker(), 1, {.values = typed({"task.walk.min_distance=1"})});
    EXPECT_THAT(walk_reason(*standing), mentions("had to walk 1 m"));
    EXPECT_NEAR(metric(*standing, "distance"), 0, 1e-3);
    EXPECT_NEAR(metric(*standing, "foot_contact"), 1, 1e-9);
    EXPECT_NEAR(metric(*standing, "imbalance"), 1, 1e-9);
    EXPECT_NEAR(metric(*standing, "instability"), 0, 1e-3);
    EXPECT_EQ(standing->snapshot().robots.front().contacts, 0);
}

TEST(WalkTask, SlidingDownIceIsAllSlipAndCountsAlongTheStartingHeading) {
    const auto sliding =
        simulate(walker("at: [0, 0, 0.03], yaw: 180deg",
                        "world: {ground: false, objects: [{box: [20, 20, 0.02], pitch: 0.05, friction: 0}]}"));
    const double slid = gravity * std::sin(0.05) * 2 * 2 / 2;
    EXPECT_NEAR(metric(*sliding, "distance"), -slid, 0.04);
    EXPECT_NEAR(metric(*sliding, "slip"), slid, 0.04);
}

TEST(WalkTask, EndsAfterASecondInTheAirOrWhenTheBodyLands) {
    const auto dropped = simulate(walker("at: [0, 0, 9]"));
    EXPECT_THAT(walk_reason(*dropped), mentions("off the ground"));
    EXPECT_NEAR(metric(*dropped, "time"), 1, 0.011);

    const auto upturned = simulate(walker("at: [0, 0, 1.425], roll: 180deg"));
    EXPECT_THAT(walk_reason(*upturned), mentions("its body hit the ground"));
    EXPECT_NEAR(metric(*upturned, "time"), std::sqrt(2 / gravity), 0.02);
}

TEST(WalkTask, AHeadIsNoFootAndOnASlopeItStartsOnAllFours) {
    const auto standing = simulate(walker(
        "links: [{name: head, at: [0.2, 0, 0.5], body: {sphere: 0.05}, joint: {type: hinge, axis: z, max_torque: 1}}]",
        "world: {ground: false, objects: [{box: [20, 20, 0.02], pitch: 15deg}]}"));
    EXPECT_GT(metric(*standing, "foot_contact"), 0.95);
    EXPECT_NEAR(metric(*standing, "distance"), 0, 0.02);
}

TEST(WalkTask, NeedsFeet) {
    EXPECT_THAT(error_of([] { simulate("robots: [{}]\ntask: walk"); }), mentions("test.yaml:2", "no feet"));
}

}  // namespace
}  // namespace simrob::host::test

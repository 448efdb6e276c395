#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

/// A standing robot slides along x, down ice at 0.05 rad.
std::unique_ptr<Simulation> slide(const std::string& keys, const std::string& obstacle = "") {
    return simulate("noise: false\nduration: 3\ntask: {traverse: {" + keys +
                    "}}\nrobots: [{model: tetra_l2j, at: [0, 0, 0.03]}]\n"
                    "world: {ground: false, objects: [{box: [20, 20, 0.02], pitch: 0.05, friction: 0}, " +
                    obstacle + "]}");
}

std::string traverse_reason(const Simulation& simulation) {
    return simulation.result().robots.front().reason;
}

TEST(TraverseTask, IsMetAtTheFarEnd) {
    const auto sliding = slide("to: [1, 0], width: 0.1");
    EXPECT_EQ(sliding->result().outcome, Outcome::success);
    EXPECT_NEAR(metric(*sliding, "time"), std::sqrt(2 / (gravity * std::sin(0.05))), 0.05);
    EXPECT_THAT(traverse_reason(*slide("to: [-1, 0], width: 0.1")), mentions("had to cross 1.00 m"));
}

TEST(TraverseTask, FailsAtEitherSideOfTheCorridor) {
    for (const std::string to : {"[3, 4]", "[3, -4]"}) {
        const auto sliding = slide("width: 0.8, to: " + to);
        EXPECT_THAT(traverse_reason(*sliding), mentions("left the corridor"));
        EXPECT_NEAR(metric(*sliding, "deviation"), 0.4, 0.01);
        EXPECT_NEAR(metric(*sliding, "progress"), 0.3, 0.01);
    }
}

TEST(TraverseTask, OnlyAFootMayKnockAgainstThings) {
    const auto stubbed = slide("to: [1, 0], width: 1", "{box: [0.1, 1, 0.1], at: [0.3, 0, 0]}");
    EXPECT_GT(stubbed->snapshot().robots.front().contacts, 0);
    EXPECT_THAT(traverse_reason(*stubbed), mentions("had to cross"));
    EXPECT_THAT(traverse_reason(*slide("to: [1, 0], width: 1", "{name: bar, box: [0.1, 1, 0.05], at: [0.4, 0, 0.38]}")),
                mentions("its body hit", "bar"));
}

TEST(TraverseTask, NeedsFeetAndSomewhereToGo) {
    EXPECT_THAT(error_of([] { simulate("robots: [{}]\ntask: {traverse: {to: [1, 0], width: 1}}"); }),
                mentions("test.yaml:2", "no feet"));
    EXPECT_THAT(error_of([] { slide("to: [0, 0], width: 1"); }), mentions("test.yaml:3", "starts at this point"));
}

}  // namespace
}  // namespace simrob::host::test

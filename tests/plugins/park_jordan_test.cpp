#include <fmt/format.h>

#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

RobotResult with_the_net(const std::string& scenario, std::uint64_t seed, Overrides overrides = {}) {
    overrides.controllers = {Replacement("park_jordan")};
    return simulate("extends: " + scenario, seed, overrides)->result().robots[0];
}

TEST(ParkJordan, ParksAndPullsOutWithItsBundledWeights) {
    int successes = 0;
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        for (const char* scenario : {"parking", "parking_and_leaving"}) {
            successes += with_the_net(scenario, seed).outcome == Outcome::success ? 1 : 0;
        }
    }
    EXPECT_GE(successes, 7);
}

TEST(ParkJordan, RefusesARobotThatItsWeightsAreNotFor) {
    const auto reason = [](const std::string& change) {
        return with_the_net("parking", 1, {.values = typed({change})}).reason;
    };
    EXPECT_THAT(reason("robots.baja.sensors.rear.pitch=5deg"),
                mentions("another robot", "like 'rear'", "simrob train"));
    EXPECT_THAT(reason("robots.baja.sensors.front.remove=true"), mentions("like 'front'"));
    EXPECT_THAT(reason("robots.baja.drive.wheelbase=1.4"), mentions("a wheelbase of 1.6 m, not 1.4 m"));
    EXPECT_THAT(reason("control_rate=20"), mentions("10 Hz, not 20 Hz"));
    EXPECT_THAT(with_the_net("parking", 1, {.robots = {Replacement("pioneer")}}).reason, mentions("steers like a car"));
}

TEST(ParkJordan, SaysWhyAFileIsNoWeights) {
    const Scratch scratch;
    const auto reason = [](const std::string& path) {
        return with_the_net("parking", 1, {.params = typed({"weights=" + path})}).reason;
    };
    EXPECT_THAT(reason("/nowhere.weights"), mentions("nowhere.weights", "no such file"));
    EXPECT_THAT(reason(scratch.write("cut.weights", "{\n\"format\": [1,")), mentions("cut.weights", "line 2"));
    EXPECT_THAT(reason(scratch.write("new.weights", R"({"format": "simrob-jordan-weights", "version": 2})")),
                mentions("version is 2"));
    EXPECT_THAT(reason(scratch.write("other.weights", "[1, 2]")), mentions("something else", "simrob train"));
}

}  // namespace
}  // namespace simrob::host::test

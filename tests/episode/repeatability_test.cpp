#include <future>

#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

std::uint64_t hash_of(const std::string& yaml, std::uint64_t seed = 1) {
    return simulate(yaml, seed)->episode().hash();
}

TEST(Repeatability, TheSameSeedGivesTheSameBitsAfterAnyOtherEpisode) {
    const std::uint64_t fresh = hash_of("extends: parking");
    EXPECT_EQ(hash_of("extends: parking"), fresh);
    EXPECT_NE(hash_of("extends: parking", 2), fresh);
    EXPECT_NE(hash_of("extends: office\nduration: 5"), fresh);
    EXPECT_EQ(hash_of("extends: parking"), fresh);
}

TEST(Repeatability, APluginsStaticVariablesStartFreshForEachEpisodeAndRobot) {
    const std::string plugin = test_plugin("statics");
    const std::string yaml =
        "duration: 2\nnoise: false\nrobots: [{name: r, repeat: 2, at: [0, $index], controller: " + plugin + "}]";
    const auto first = simulate(yaml);
    EXPECT_EQ(hash_of(yaml), first->episode().hash()) << "while the first is still loaded";
    const Snapshot end = first->snapshot();
    EXPECT_EQ(end.robots[0].report.values[0].value, 20);
    EXPECT_EQ(end.robots[1].report.values[0].value, 20);
}

TEST(Repeatability, TheHashCoversPosesAndReadings) {
    const std::string yaml = "duration: 1\nworld: {objects: [{sphere: 1, at: [3, 0, 0]}]}\nrobots:\n- ";
    const std::uint64_t plain = hash_of(yaml + "{}");
    EXPECT_NE(hash_of(yaml + "{sensors: [{name: scan, sigma: 0.011}]}"), plain);
    EXPECT_NE(hash_of(yaml + "{sensors: [], yaw: 1e-12}"), hash_of(yaml + "{sensors: []}"));
}

TEST(Repeatability, EpisodesOnTwoThreadsDoNotDisturbEachOther) {
    const Scenario scenario = load(R"(
robots: [{model: minibaja}]
world: {objects: [{repeat: 8, box: [0.5, 0.5, 0.5], at: [5 * sin($index), 5 - 5 * cos($index) + 2, 0.25], mass: 5}]}
duration: 200
)");
    const auto run = [&] {
        Episode episode(scenario);
        episode.command(0, {.form = Command::Form::steer, .speed = 2, .steer = 0.3});
        while (!episode.ended()) {
            episode.advance();
        }
        return episode.hash();
    };
    auto other = std::async(std::launch::async, run);
    const std::uint64_t beside = run();
    EXPECT_EQ(other.get(), beside);
    EXPECT_EQ(run(), beside);
}

}  // namespace
}  // namespace simrob::host::test

// What holds of all the bundled scenarios with minds, lifts, hazards and traffic, and of a large crowd.
#include <numeric>

#include "core/people/crowd_grid.hpp"
#include "io/recording/recording_reader.hpp"
#include "io/recording/recording_writer.hpp"
#include "people/fixture.hpp"
#include "runtime/simulation/run_report.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

std::uint64_t hash_after(Episode& episode, double seconds) {
    for (const double end = episode.time() + seconds - 1e-6; episode.time() < end;) {
        episode.advance();
    }
    return episode.hash();
}

class LivingScenario : public testing::TestWithParam<std::string> {};

TEST_P(LivingScenario, ASavedStateGoesOnAsTheOriginalDoes) {
    Episode original(load("extends: " + GetParam()));
    hash_after(original, 24);
    Episode copy(original.state());
    EXPECT_EQ(hash_after(copy, 20), hash_after(original, 20));
    EXPECT_EQ(copy.snapshot().population.people, original.snapshot().population.people);
}

TEST_P(LivingScenario, ItGoesOnAfterAnObjectIsAddedByHand) {
    Episode episode(load("extends: " + GetParam()));
    hash_after(episode, 23);  // when no car is about to jump from the end of a lane to the start of another
    const Snapshot before = episode.snapshot();
    std::vector<Object> objects = episode.scenario().world.objects;
    objects.insert(objects.begin(), {"crate", {{{-3, -3, 30}}, Shape::box(Vec3::Ones())}});
    episode.replace_objects(objects);
    hash_after(episode, 0.2);
    const Snapshot after = episode.snapshot();
    for (std::size_t i = 0; i < before.objects.size(); ++i) {
        EXPECT_LT((after.objects[i + 1].position - before.objects[i].position).norm(), 2) << objects[i + 1].name;
    }
    const auto walked = [](const Snapshot& now) {
        return std::accumulate(now.population.people.begin(), now.population.people.end(), 0.0,
                               [](double sum, const PersonState& one) { return sum + one.distance; });
    };
    hash_after(episode, 20);
    EXPECT_GT(walked(episode.snapshot()), walked(after) + 20);
}

INSTANTIATE_TEST_SUITE_P(Bundled, LivingScenario, testing::Values("exhibition", "lift", "fire_drill", "junction"));

TEST(Town, ARecordingKeepsTheHazardAndTheStrongestEmotionsFromAnyTick) {
    const Scratch scratch;
    DiskFiles files;
    Episode episode(load("extends: fire_drill"));
    std::vector<PopulationState> ticks;
    RecordingWriter writer(scratch.folder / "run.db", describe_run({}, episode), {}, files);
    for (int tick = 0; tick < 350; ++tick, episode.advance()) {
        writer.add(episode.snapshot());
        ticks.push_back(episode.snapshot().population);
    }
    writer.finish(episode.snapshot(), std::nullopt);
    ASSERT_GT(std::ranges::count(ticks[120].people, Emotion::fear, &PersonState::emotion), 0);
    RecordingReader reader(scratch.folder / "run.db");
    for (const int tick : {340, 120, 121, 0, 299, 300}) {
        reader.seek(tick / 10.0);
        const PopulationState& read = reader.snapshot().population;
        EXPECT_EQ(read.hazard, ticks[tick].hazard) << tick;
        EXPECT_TRUE(
            std::ranges::equal(read.people, ticks[tick].people, {}, &PersonState::emotion, &PersonState::emotion));
    }
}

TEST(Town, ItsHashIsTheSameOnAnyNumberOfThreads) {
    const auto rush_hour = [](int threads) {
        Episode episode(
            load(fmt::format("extends: town\nlet: {{people: 1000}}\nclock: 07:55\nphysics: {{threads: {}}}", threads)));
        const std::uint64_t hash = hash_after(episode, 40);
        EXPECT_GT(std::ranges::count(episode.snapshot().population.people, Activity::walking, &PersonState::activity),
                  150);
        return hash;
    };
    const std::uint64_t alone = rush_hour(1);
    EXPECT_EQ(rush_hour(2), alone);
    EXPECT_EQ(rush_hour(5), alone);
}

TEST(CrowdGrid, ItFindsEachWhoIsNearOnceWhetherTheyRestOrNot) {
    check_property(50, [] {
        std::vector<Pedestrian> people(any_int(1, 200));
        const double spread = any_real(2, 60);
        std::vector<std::uint32_t> resting;
        std::vector<std::uint32_t> active;
        for (std::uint32_t i = 0; i < people.size(); ++i) {
            people[i] = {.position = any_point(spread).head<2>(), .person = i};
            (any_int(0, 3) > 0 ? resting : active).push_back(i);
        }
        CrowdGrid grid;
        grid.set_resting(people, resting);
        for (std::size_t i = 0; i < resting.size(); i += 3) {
            grid.remove_resting(resting[i]);
            people[resting[i]].position = any_point(spread).head<2>();
            active.push_back(resting[i]);
        }
        grid.set_active(people, active);
        for (int query = 0; query < 20; ++query) {
            const Vec2 centre = people[any_int(0, static_cast<int>(people.size()))].position + any_point(2).head<2>();
            const double reach = any_real(0.1, 5);
            std::vector<int> visits(people.size());
            grid.around(centre, reach, [&](const Pedestrian& one) { ++visits[one.person]; });
            for (const Pedestrian& one : people) {
                const bool is_near = (one.position - centre).cwiseAbs().maxCoeff() <= reach;
                RC_ASSERT(visits[one.person] <= 1 && (visits[one.person] == 1 || !is_near));
            }
        }
    });
}

}  // namespace
}  // namespace simrob::host::test

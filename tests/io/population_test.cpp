// People in a recording.
#include "io/recording/recording_reader.hpp"
#include "io/recording/recording_writer.hpp"
#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

TEST(RecordedPeople, ReadingOnAndJumpingBothGiveWhatHappened) {
    const Scratch scratch;
    DiskFiles files;
    Episode episode(load(R"(
places: [{name: shop, at: [5, 0], size: [2, 2], capacity: 2}]
people: [{at: [0, 0], route: [{wait: 2}, shop, {wait: 28}, [0, 3]]}, {at: [0, -3]}]
smart_objects: [{name: lamp, at: [0, 0], states: [{name: dark, next: {after: 33, to: lit}}, {name: lit, light: red}]}]
duration: 40)"));
    std::vector<PopulationState> truth;
    RecordingWriter writer(scratch.folder / "run.db", {.control_period = 0.1, .world = episode.scenario().world}, {},
                           files);
    for (; !episode.ended(); episode.advance()) {
        truth.push_back(episode.snapshot().population);
        writer.add(episode.snapshot());
    }
    writer.finish(episode.snapshot(), std::nullopt);

    RecordingReader reader(scratch.folder / "run.db");
    const auto expect_tick = [&](std::size_t tick) {
        const PopulationState& read = reader.snapshot().population;
        EXPECT_LT((read.people[0].position - truth[tick].people[0].position).norm(), 1e-5) << tick;
        EXPECT_EQ(read.people[1].position, Vec3(0, -3, 0));
        EXPECT_EQ(read.places, truth[tick].places) << tick;
        EXPECT_EQ(read.smart_objects, truth[tick].smart_objects) << tick;
    };
    for (std::size_t tick = 0; tick < truth.size() && reader.next(); ++tick) {
        expect_tick(tick);
    }
    for (const std::size_t tick : {200, 10, 360, 299, 300, 0}) {
        reader.seek(0.1 * static_cast<double>(tick));
        expect_tick(tick);
    }
    EXPECT_EQ(reader.world().population.places[0].capacity, 2);
}

}  // namespace
}  // namespace simrob::host::test

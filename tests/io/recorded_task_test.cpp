// A task's progress in a recording.
#include "io/recording/recording_reader.hpp"
#include "io/recording/recording_writer.hpp"
#include "runtime/simulation/run_report.hpp"
#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

TEST(RecordedTask, EachTickSaysHowFarTheRobotHadComeThen) {
    const Scratch scratch;
    DiskFiles files;
    Episode episode(load("robots: [{task: {reach: {goal: [10, 0]}}}]\nphysics: {engine: kinematic}"));
    RecordingWriter writer(scratch.folder / "run.db", describe_run({}, episode), {}, files);
    for (int metres = 0; metres < 5; ++metres, episode.advance()) {
        episode.carry(0, {Vec3(metres, 0, 0)});
        writer.add(episode.snapshot());
    }
    writer.finish(episode.snapshot(), std::nullopt);

    RecordingReader reader(scratch.folder / "run.db");
    for (const int tick : {3, 0, 4, 1}) {
        reader.seek(tick * episode.control_period());
        EXPECT_THAT(reader.snapshot().robots[0].task_status, testing::HasSubstr(std::to_string(10 - tick) + ".00 m"));
    }
}

}  // namespace
}  // namespace simrob::host::test

#include "apps/viewer/playback.hpp"

#include <gtest/gtest.h>

#include "fake_source.hpp"

namespace simrob::host::viewer {
namespace {

class PlaybackTest : public testing::Test {
protected:
    void SetUp() override { source.speed = 2; }

    void play(double elapsed, int ticks_allowed = 1000000) {
        playback.play(elapsed, [&] { return --ticks_allowed <= 0; });
    }
    double shown_x() const { return playback.moment().snapshot.robots[0].links[0].position.x(); }

    FakeSource source;
    Playback playback{source};
};

TEST_F(PlaybackTest, ShowsPosesBetweenTicks) {
    play(0.125);
    EXPECT_EQ(source.ticks, 2);
    EXPECT_NEAR(shown_x(), 0.25, 1e-12);
}

TEST_F(PlaybackTest, ManyShortFramesGoAsFarAsOneLongOne) {
    for (int frame = 0; frame < 120; ++frame) {
        play(1.0 / 60);
    }
    EXPECT_EQ(source.ticks, 20);
    play(2);
    EXPECT_EQ(source.ticks, 40);
}

TEST_F(PlaybackTest, SpeedScalesTimeFromATenthToFlatOut) {
    for (int press = 0; press < 20; ++press) {
        playback.slower();
    }
    play(3);
    EXPECT_NEAR(playback.time(), 0.3, 1e-12);

    for (int press = 0; press < 20; ++press) {
        playback.faster();
    }
    play(0, 500);
    EXPECT_NEAR(shown_x(), 100.6, 1e-9);
}

TEST_F(PlaybackTest, ASlowSimulationGivesWayAndOwesNothing) {
    play(10, 3);
    EXPECT_EQ(source.ticks, 3);
    play(0.1);
    EXPECT_EQ(source.ticks, 4);
}

TEST_F(PlaybackTest, PauseHoldsThePicture) {
    play(0.05);
    playback.toggle_pause();
    play(5);
    EXPECT_NEAR(shown_x(), 0.1, 1e-12);
    playback.toggle_pause();
    play(0.05);
    EXPECT_NEAR(shown_x(), 0.2, 1e-12);
}

TEST_F(PlaybackTest, StepsLandOnTicks) {
    play(0.03);
    playback.step();
    EXPECT_TRUE(playback.paused());
    EXPECT_DOUBLE_EQ(playback.time(), 0.1);
    playback.step();
    EXPECT_DOUBLE_EQ(playback.time(), 0.2);
}

TEST_F(PlaybackTest, TheEndingWaitsForThePictureAndStopsTheRun) {
    source.last_tick = 2;
    play(0.15);
    EXPECT_FALSE(playback.ending());
    play(10);
    playback.step();
    EXPECT_TRUE(playback.ending());
    EXPECT_EQ(source.ticks, 2);
}

TEST(Blend, TurnsTheShortWayAndTakesReportsFromTheNearerTick) {
    const Snapshot before{0, {}, {{.links = {{{0, 0, 0}, rotation_from(170 * degree)}}, .report = {"old"}}}};
    const Snapshot after{1, {}, {{.links = {{{4, 0, 0}, rotation_from(-170 * degree)}}, .report = {"new"}}}};

    const Moment early = blend(before, after, 0.25);
    EXPECT_NEAR(early.snapshot.robots[0].links[0].yaw(), 175 * degree, 1e-9);
    EXPECT_EQ(early.snapshot.robots[0].report.state, "old");

    const Moment late = blend(before, after, 0.75);
    EXPECT_EQ(late.snapshot.robots[0].report.state, "new");
    EXPECT_EQ(late.reported_from[0].position.x(), 4);
}

}  // namespace
}  // namespace simrob::host::viewer

#include "apps/viewer/run_history.hpp"

#include <gtest/gtest.h>

#include "apps/viewer/frame_pacer.hpp"

namespace simrob::host::viewer {
namespace {

TEST(RunHistory, LaysTheOdometryOutFromTheTrueStart) {
    RunHistory history;
    history.add({0, {}, {{.links = {{{5, 5, 0}, rotation_from(pi / 2)}}, .readings = {{{0, 0, 0}}}}}});
    history.add({1, {}, {{.links = {{{5, 7, 0}, rotation_from(pi / 2)}}, .readings = {{{2.1, 0.3, 0}}}}}});
    EXPECT_TRUE(history.trail(0).back().truth.isApprox(Vec3(5, 7, 0)));
    EXPECT_TRUE(history.trail(0).back().odometry.isApprox(Vec3(4.7, 7.1, 0)));
}

TEST(RunHistory, ARunThatIsFirstSeenUnderWayHasItsStartAndNoNewContact) {
    RunHistory history;
    history.add({9, {}, {{.links = {{{4, 7, 0}, rotation_from(pi)}}, .contacts = 1, .readings = {{{2, 1, pi / 2}}}}}});
    EXPECT_TRUE(history.start(0).position.isApprox(Vec3(5, 5, 0)));
    EXPECT_NEAR(history.start(0).yaw(), pi / 2, 1e-9);
    EXPECT_TRUE(history.trail(0).back().odometry.isApprox(Vec3(4, 7, 0)));
    EXPECT_TRUE(history.bookmarks(0).empty());
}

TEST(RunHistory, ALongRunKeepsItsWholeTrailInFewPointsAndMarksOnlyChanges) {
    RunHistory history;
    for (int tick = 0; tick < 9000; ++tick) {
        const RobotSnapshot robot{
            .links = {{{0.1 * tick, 0, 0}}}, .contacts = tick < 7000 ? 0 : 1, .report = {tick < 30 ? "a" : "b"}};
        history.add({0.1 * tick, {}, {robot}});
    }
    EXPECT_LE(history.trail(0).size(), 2000U);
    EXPECT_EQ(history.trail(0).front().truth.x(), 0);
    EXPECT_GT(history.trail(0).back().truth.x(), 898);
    const std::vector<Bookmark>& marks = history.bookmarks(0);
    ASSERT_EQ(marks.size(), 3U);
    EXPECT_DOUBLE_EQ(marks[1].time, 3);
    EXPECT_EQ(marks[2].kind, Bookmark::Kind::contact);
    EXPECT_DOUBLE_EQ(marks[2].time, 700);
}

TEST(FramePacer, GivesUpResolutionUntilTheRateIsMetAndTakesItBack) {
    FramePacer pacer;
    const auto draw = [&](double whole_frame_time) {
        for (int frame = 0; frame < 300; ++frame) {
            const double time = whole_frame_time * std::pow(pacer.resolution(), 2);
            pacer.count(time, time);
        }
    };
    draw(0.1);
    EXPECT_GE(pacer.rate(), 30);
    EXPECT_NEAR(pacer.resolution(), 0.5, 1e-9);
    draw(0.02);
    EXPECT_EQ(pacer.resolution(), 1);
}

}  // namespace
}  // namespace simrob::host::viewer

#include <fmt/format.h>

#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

/// A robot 0.4 m wide at the origin, so that a wall at y = -0.6 is 0.4 m from its right side.
std::string following(const std::string& world, const std::string& task) {
    return fmt::format(R"(
robots:
  - drive: {{type: differential, track: 0.3, wheel_radius: 0.05}}
    body: [{{box: [0.2, 0.4, 0.2], at: [0, 0, 0.13]}}]
world: {{{}}}
task: {{follow: {{settle: 0, {}}}}}
physics: {{engine: kinematic}}
)",
                       world, task);
}

const std::string wall_on_the_right = "objects: [{box: [40, 0.2, 1], at: [0, -0.7, 0.5]}]";
const std::string line_along_x = "lines: [{points: [[-20, 0], [20, 0]]}]";

/// The controller finishes after a minute.
Judgement judgement_of(Track& track) {
    while (!track.episode.ended() && track.episode.time() < 70) {
        if (track.episode.time() >= 60) track.episode.release(0, Progress::done);
        track.episode.advance();
    }
    return track.episode.judgement(0).value_or(Judgement{});
}

Judgement after_driving(const std::string& yaml, double speed, double turn_rate) {
    Track track(yaml);
    return judgement_of(track.turn(speed, turn_rate));
}

TEST(FollowTask, MeasuresTheWallFromTheRobotsSide) {
    const Judgement judged = after_driving(following(wall_on_the_right, "distance: 0.5, length: 5"), 0.5, 0);
    EXPECT_TRUE(judged.verdict.success) << judged.verdict.reason;
    EXPECT_NEAR(judged.metrics.at(0).value, 10, 0.5);    // time
    EXPECT_NEAR(judged.metrics.at(2).value, 0.1, 1e-6);  // error
}

TEST(FollowTask, FailsOnTheWrongSideOrOutsideTheBand) {
    const auto reason = [](const char* keys, double turn_rate) {
        return after_driving(following(wall_on_the_right, keys), 0.5, turn_rate).verdict.reason;
    };
    EXPECT_THAT(reason("side: left, distance: 0.4, length: 5", 0), mentions("too far from the wall on its left"));
    EXPECT_THAT(reason("distance: 0.4, length: 5", 0.05), mentions("too far from the wall on its right"));
    EXPECT_THAT(reason("distance: 0.4, length: 5", -0.05), mentions("too close"));
}

TEST(FollowTask, FollowsACurvedWallButOnlyOnceRound) {
    const std::string pillar = "objects: [{cylinder: {radius: 1, height: 1}, at: [0, -1.6, 0.5]}]";
    const Judgement once = after_driving(following(pillar, "distance: 0.4, length: 5.5"), 0.8, -0.5);
    EXPECT_TRUE(once.verdict.success) << once.verdict.reason;
    EXPECT_LT(once.metrics.at(2).value, 0.01);
    EXPECT_THAT(after_driving(following(pillar, "distance: 0.4, length: 7"), 0.8, -0.5).verdict.reason,
                mentions("counts only once"));
}

TEST(FollowTask, StandingCirclingAndShuttlingAreNoProgress) {
    for (const std::string& yaml : {following(wall_on_the_right, "distance: 0.4, length: 2"),
                                    following(line_along_x, "along: line, length: 2")}) {
        EXPECT_TRUE(after_driving(yaml, 0.5, 0).verdict.success);
        EXPECT_FALSE(after_driving(yaml, 0, 0).verdict.success);
        EXPECT_FALSE(after_driving(yaml, 0.1, 2).verdict.success);  // a circle that stays within the band
        Track shuttle(yaml);
        for (int leg = 0; leg < 10; ++leg) {
            shuttle.turn(leg % 2 == 0 ? 0.5 : -0.5, 0).run(3);
        }
        EXPECT_THAT(judgement_of(shuttle.turn(0, 0)).verdict.reason, mentions("for 1.4", "counts only once"));
    }
}

TEST(FollowTask, NeedsALineToFollowOne) {
    EXPECT_THAT(error_of([] { const Track track(following("", "along: line, length: 2")); }),
                mentions("test.yaml:6", "no painted line"));
}

}  // namespace
}  // namespace simrob::host::test

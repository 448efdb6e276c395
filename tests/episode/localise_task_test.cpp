#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

/// What the controller reports, given the true pose and the time.
using Estimator = std::function<std::vector<ReportedValue>(const Pose&, double)>;

Estimator off_by(double x, double yaw) {
    return [=](const Pose& truth, double /*time*/) {
        return std::vector<ReportedValue>{
            {"x", truth.position.x() + x}, {"y", truth.position.y()}, {"yaw", truth.yaw() + yaw}};
    };
}

Judgement localising(const Estimator& estimate, double speed = 1, double turn_rate = 0, double wait = 0) {
    Track track(
        "robots: [{at: [3, 2], yaw: 1}]\ntask: {localise: {length: 10, within: 0.2, within_yaw: 5deg, settle: 2}}\n"
        "physics: {engine: kinematic}");
    while (!track.episode.ended() && track.episode.time() < 70) {
        if (track.episode.time() >= wait) track.turn(speed, turn_rate);
        if (track.episode.time() >= 60) track.episode.release(0, Progress::done);
        track.episode.hear(0, {.values = estimate(track.pose(), track.episode.time())});
        track.episode.advance();
    }
    return track.episode.judgement(0).value_or(Judgement{});
}

TEST(LocaliseTask, JudgesEachReportAgainstTheTruthAtItsTime) {
    const Judgement judged = localising(off_by(0.15, 2 * pi + 0.05));
    EXPECT_TRUE(judged.verdict.success) << judged.verdict.reason;
    EXPECT_NEAR(judged.metrics.at(2).value, 0.15, 1e-9);
    EXPECT_NEAR(judged.metrics.at(3).value, 0.05, 1e-9);
    EXPECT_FALSE(localising(off_by(0.25, 0)).verdict.success);
    EXPECT_FALSE(localising(off_by(0, -0.1)).verdict.success);
}

TEST(LocaliseTask, StandingAndCirclingFailEvenWithAPerfectPose) {
    EXPECT_THAT(localising(off_by(0, 0), 0, 0).verdict.reason, mentions("0.0 m of new ground"));
    EXPECT_THAT(localising(off_by(0, 0), 1, 1).verdict.reason, mentions("new ground"));
}

TEST(LocaliseTask, WaitingWithAGoodPoseDoesNotDiluteTheError) {
    const Estimator lost_once_moving = [](const Pose& truth, double time) {
        return off_by(time > 45 ? 0.3 : 0, 0)(truth, time);
    };
    EXPECT_THAT(localising(lost_once_moving, 1, 0, 45).verdict.reason, mentions("off by 0.30 m"));
}

TEST(LocaliseTask, ForgivesTheStartButNoSilenceOrNaN) {
    const auto until = [](double end, const Estimator& first, const Estimator& then) {
        return localising([&](const Pose& truth, double time) { return (time < end ? first : then)(truth, time); });
    };
    const Estimator without_yaw = [](const Pose&, double) { return std::vector<ReportedValue>{{"x", 0}, {"y", 0}}; };
    EXPECT_TRUE(until(1.5, off_by(9, 1), off_by(0, 0)).verdict.success);
    EXPECT_THAT(until(5, off_by(0, 0), without_yaw).verdict.reason, mentions("at 5.9 s", "no pose"));
    EXPECT_THAT(until(5, off_by(0, 0), off_by(NAN, 0)).verdict.reason, mentions("NaN"));
}

}  // namespace
}  // namespace simrob::host::test

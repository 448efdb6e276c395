// Skid steering.
#include "support/harness.hpp"

namespace simrob::test {
namespace {

std::string skid_robot(const std::string& keys, const std::string& engine = "ode") {
    return "robots: [{drive: {type: skid, track: 0.4, wheelbase: 0.3, wheel_radius: 0.1, " + keys + "},\n" +
           "          sensors: [{name: wheels, type: encoder, ticks: 100000}]}]\nphysics: {engine: " + engine + "}";
}

/// How many times faster than a differential robot's its wheels must turn for it to spin.
double measured_track_factor(const std::string& yaml) {
    Track track(yaml);
    const double ticks = track.turn(0, 1).run(1).value("wheels", 1);
    const double rim_speed = (track.run(1).value("wheels", 1) - ticks) / 100'000 * 2 * pi * 0.1;
    return rim_speed / 0.2 / track.robot().turn_rate;
}

TEST(SkidSteering, ItsTyresScrubAsCoulombFrictionSays) {
    // Whatever the drive believes, the moment of four equal friction forces vanishes at 1 + (wheelbase / track)^2.
    for (const char* belief : {"noise: 0", "track_factor: 1", "track_factor: 3"}) {
        EXPECT_NEAR(measured_track_factor(skid_robot(belief)), 1 + 0.75 * 0.75, 0.02) << belief;
    }
}

TEST(SkidSteering, TurnsAsCommandedWithAnyNumberOfAxlesInBothEngines) {
    for (const char* engine : {"ode", "kinematic"}) {
        for (const char* axles : {"axles: 2", "axles: 3"}) {
            Track track(skid_robot(axles, engine));
            track.turn(0, 1).run(3);
            EXPECT_NEAR(track.robot().turn_rate, 1, 0.03) << engine << axles;
            EXPECT_NEAR(track.value("odometry", 2), track.pose().yaw(), 0.1);
            EXPECT_LT(track.pose().position.norm(), 0.01);
        }
    }
}

TEST(SkidSteering, TheJackalKeepsToTheBenchmarksLimits) {
    Track track("robots: [{model: jackal}]");
    EXPECT_NEAR(track.episode.describe(0).extent.sizes().y(), 0.416, 0.001);
    EXPECT_NEAR(track.turn(9, 0).run(1).robot().speed, 2, 0.01);
    EXPECT_NEAR(track.turn(0, 9).run(2).robot().turn_rate, 4, 0.1);
    const Pose stopped = track.turn(0, 0).run(1).pose();
    EXPECT_LT((track.run(20).pose().position - stopped.position).norm(), 1e-3);
    EXPECT_EQ(track.robot().contacts, 0);
}

}  // namespace
}  // namespace simrob::test

// Skid steering.
#include <fmt/format.h>

#include "support/harness.hpp"

namespace simrob::host::test {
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

TEST(SkidSteering, TheJackalTurnsLessThanItsWheelsSayAtAnySpeed) {
    // Its makers' controller takes its track for 1.5 times as wide.
    for (const auto& [speed, rate] : {std::pair{0.0, 1.0}, {0.5, 1.0}, {1.0, 1.5}, {1.5, 1.5}, {-1.0, 2.0}}) {
        Track track("robots: [{model: jackal}]");
        const std::vector<double> before = track.turn(speed, rate).run(2).reading("wheels").values;
        const std::vector<double> after = track.run(1).reading("wheels").values;
        const double difference = (after[1] - before[1] - after[0] + before[0]) / 4000 * 2 * pi * 0.098;
        EXPECT_NEAR(difference / 0.37559 / track.robot().turn_rate, 1.5, 0.06) << speed;
        EXPECT_NEAR(track.robot().turn_rate / rate, 0.985, 0.025) << speed;
    }
}

TEST(SkidSteering, TheWheelsOfASideCountAlikeUnderAnyLoad) {
    for (const char* drive : {"axles: 2", "axles: 3", "max_torque: 1"}) {
        Track track(
            fmt::format("robots: [{{model: jackal, drive: {{{}}}}}]\nnoise: true\n"
                        "world: {{objects: [{{box: [0.8, 0.8, 0.3], at: [1, 0, 0.15], mass: 80}}]}}",
                        drive));
        const std::vector<double> counts = track.turn(0.3, 0.1).run(5).reading("wheels").values;
        for (std::size_t wheel = 2; wheel < counts.size(); ++wheel) {
            EXPECT_EQ(counts[wheel], counts[wheel % 2]) << drive;
        }
        // Four wheels of 1 N m push with 41 N, and so stall where the crate stops them. Stronger ones spin on.
        const double rim_travel = (counts[0] + counts[1]) / 2 / 4000 * 2 * pi * 0.098;
        EXPECT_NEAR(rim_travel, drive == std::string("max_torque: 1") ? 0.6 - 0.229 : 0.3 * 5, 0.06) << drive;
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
}  // namespace simrob::host::test

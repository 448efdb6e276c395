// Bias, resolution, latency, faults and presets.
#include <cstring>

#include "support/sensing.hpp"

namespace simrob::host::test {
namespace {

const std::string ranger = "type: infrared, at: [0, 0, 0.2], range: [0.1, 5]";

/// It drives at a wall 4 m away, at exactly 1 m/s.
Track approach(const std::string& keys) {
    return Track(sensing(ranger + ", " + keys, wall_ahead(4)) + "physics: {engine: kinematic}");
}

TEST(Flaws, BiasComesBeforeRoundingAndLeavesSpecialValuesAlone) {
    EXPECT_NEAR(sense(ranger + ", bias: -3cm", wall_ahead(1)), 0.97, 1e-9);
    EXPECT_EQ(sense(ranger + ", bias: 3cm, resolution: 10cm", wall_ahead(1.13)), 1.2);
    EXPECT_EQ(sense(ranger + ", bias: 1", wall_ahead(4.5)), 5);
    EXPECT_EQ(sense(ranger + ", bias: 1, resolution: 0.1", ""), infinity);
}

TEST(Flaws, AMountErrorMovesTheSensorButNotItsDescription) {
    const std::string crooked = ranger + ", yaw: 20deg, mount_error: {at: [10cm, 0, 0], yaw: 10deg}";
    EXPECT_NEAR(sense(crooked, wall_ahead(1)), 0.9 / std::cos(30 * degree), 1e-9);
    const Pose described = simulate(sensing(crooked, "") + "duration: 0.1")->episode().describe(0).sensors[0].pose;
    EXPECT_NEAR(described.yaw(), 20 * degree, 1e-12);
    EXPECT_EQ(described.position.x(), 0);
    EXPECT_THAT(error_of([] { sense(ranger + ", mount_error: {jaw: 1deg}", ""); }), mentions("jaw", "yaw"));
}

TEST(Flaws, ValuesOfDifferentUnitsAreAddressedByName) {
    const Track track(sensing("type: imu, bias: {gyro_z: 1deg/s}, resolution: {accel_z: 0.5}", ""));
    EXPECT_NEAR(track.value("s", 2), degree, 1e-12);
    EXPECT_EQ(track.value("s", 5), 10);
    EXPECT_THAT(error_of([] { sense("type: imu, bias: 0.1", ""); }), mentions("different units", "accel_x"));
    EXPECT_THAT(error_of([] { sense("type: imu, bias: {gyro_w: 0.1}", ""); }), mentions("gyro_w", "did you mean"));
    EXPECT_THAT(error_of([] { sense("type: compass, bias: 3cm", ""); }), mentions("an angle"));
}

TEST(Flaws, ALateSampleKeepsTheTimeAtWhichItWasTaken) {
    Track track = approach("latency: 250ms");
    EXPECT_NEAR(track.value("s"), 4, 1e-9) << "there is a sample before the first tick";
    track.turn(1, 0).run(1);
    EXPECT_NEAR(track.reading("s").time, 0.7, 1e-9);
    EXPECT_NEAR(track.value("s"), 3.3, 1e-6);
    EXPECT_EQ(track.reading("s").count, 8U);
}

TEST(Flaws, FaultsComeAndGoOnSchedule) {
    Track track = approach("faults: [{type: stuck, from: 1, until: 2}, {type: dead, from: 2.5, until: 3}]");
    EXPECT_NEAR(track.turn(1, 0).run(1.9).value("s"), 3.1, 1e-6);
    EXPECT_NEAR(track.reading("s").time, 1.9, 1e-9) << "a stuck sensor looks alive";
    EXPECT_NEAR(track.run(0.1).value("s"), 2, 1e-6);
    EXPECT_TRUE(std::isnan(track.run(0.5).value("s")));
    EXPECT_NEAR(track.run(0.5).value("s"), 1, 1e-6);
}

TEST(Flaws, OfOverlappingFaultsTheLaterCounts) {
    EXPECT_TRUE(std::isnan(approach("faults: [{type: stuck, from: 1}, {type: dead, from: 2}]").run(2.5).value("s")));
}

TEST(Flaws, ADeadEncoderStopsTheOdometryWithoutSpoilingIt) {
    Track track(sensing("type: encoder, ticks: 100000, faults: {type: dead, from: 1.05}", "") +
                "physics: {engine: kinematic}");
    track.turn(0.5, 0).run(3);
    EXPECT_NEAR(track.value("odometry", 0), 0.5, 1e-4);
    EXPECT_EQ(track.value("odometry", 3), 0);
}

TEST(Presets, EachMeasuresAWallWithinItsRange) {
    const std::vector<std::string> names = assets().bundled_names(FileKind::preset);
    EXPECT_THAT(names, testing::IsSupersetOf({"hc-sr04", "polaroid-6500", "srf08", "gp2y0a21", "gp2d12", "lms200",
                                              "urg-04lx", "rplidar-a1", "lds-01"}));
    for (const std::string& name : names) {
        const double distance = name == "gp2d120" ? 0.21 : name == "kinect-v1" ? 1 : 0.6;
        const Track track(sensing("at: [0, 0, 1], preset: " + name, wall_ahead(distance)));
        const ImageFormat& format = track.episode.describe(0).sensors[0].image;
        if (const auto& image = track.reading("s").image) {
            ASSERT_EQ(image->size(), format.width * format.height * (format.is_float ? sizeof(float) : 3)) << name;
            float depth = 0;
            std::memcpy(&depth, image->data(), sizeof depth);
            EXPECT_TRUE(!format.is_float || std::abs(depth - distance) < 1e-3) << name;
        } else if (track.episode.describe(0).sensors[0].kind == "reflective") {
            EXPECT_EQ(track.value("s"), 0) << name;
            EXPECT_EQ(sense("at: [0.05, 0, 1], preset: " + name, wall_ahead(0.06)), 1) << name;
        } else {
            EXPECT_NEAR(track.value("s", track.reading("s").values.size() / 2), distance, 1e-3) << name;
        }
    }
}

TEST(Presets, OwnKeysWinAndANewPresetReplacesTheOldPart) {
    EXPECT_EQ(Track(sensing("preset: HC-SR04, range: [0.1, 2]", "")).episode.describe(0).sensors[0].max_range, 2);

    const Overrides changes{.values = typed({"robots.0.sensors.rear.rate=4", "robots.0.sensors.rear.preset=hc-sr04"})};
    const Track track("robots: [{model: minibaja, sensors: [{name: front, preset: gp2d12}]}]", 1, changes);
    const std::vector<SensorSpec>& sensors = track.episode.describe(0).sensors;
    EXPECT_EQ(sensors[0].kind, "infrared");
    EXPECT_EQ(sensors[0].pose.position.x(), 1.95);
    EXPECT_EQ(sensors[1].max_range, 4);
    EXPECT_EQ(sensors[1].rate, 4);
}

TEST(Presets, MistakesAreNamed) {
    EXPECT_THAT(error_of([] { sense("preset: hcsr04", ""); }), mentions("test.yaml:5", "did you mean hc-sr04"));
    EXPECT_THAT(error_of([] { sense("preset: hc-sr04, type: laser", ""); }), mentions("of the type sonar"));
}

}  // namespace
}  // namespace simrob::host::test

// What sonar, infrared and laser read, with noise off.
#include <fmt/format.h>

#include "support/sensing.hpp"

namespace simrob::host::test {
namespace {

const std::string level_sonar = "type: sonar, at: [0, 0, 0.2], cone: 30deg";

TEST(Sonar, HearsASmallSphereOnItsAxis) {
    EXPECT_NEAR(sense(level_sonar, "{sphere: 0.05, at: [1, 0, 0.2]}"), 0.950, 1e-9);
}

TEST(Sonar, NeverMissesAThinPoleInItsCone) {
    for (int step = -200; step <= 200; ++step) {
        const double bearing = 0.1 * step * degree;
        const double range =
            sense(level_sonar, fmt::format("{{cylinder: {{radius: 0.01, height: 1}}, at: [{}, {}, 0.5]}}",
                                           std::cos(bearing), std::sin(bearing)));
        if (std::abs(step) <= 150) {
            EXPECT_NEAR(range, 0.99, 1e-6) << step;
        }
        if (std::abs(step) >= 157) {
            EXPECT_EQ(range, infinity) << step;
        }
    }
}

TEST(Sonar, IsAConeAndNotARay) {
    EXPECT_NEAR(sense(level_sonar, wall_at(10 * degree)), 1.000, 1e-9);
    EXPECT_NEAR(sense("type: infrared, at: [0, 0, 0.2], range: [0.1, 2]", wall_at(10 * degree)), 1.015, 5e-4);
}

TEST(Sonar, ASlantedWallEchoesOnlyWithinTheIncidenceLimit) {
    EXPECT_NEAR(sense(level_sonar, wall_at(45 * degree)), 1.155, 5e-4);
    EXPECT_EQ(sense(level_sonar + ", max_incidence: 22.5deg", wall_at(45 * degree)), infinity);
}

TEST(Sonar, ASilentSurfaceStillHidesWhatIsBehindIt) {
    const std::string picky = level_sonar + ", max_incidence: 22.5deg";
    const std::string behind = "{box: [0.2, 20, 4], at: [3.1, 0, 2]}";
    EXPECT_EQ(sense(picky, wall_at(45 * degree) + ", " + behind), infinity);
    // A narrow screen hides the wall's nearest part. Its shadow's nearer edge is at y = 3 x 0.1 / 1.1.
    const std::string screen = "{box: [0.0001, 0.28284, 4], at: [1, 0, 2], yaw: -45deg}";
    EXPECT_NEAR(sense(picky, screen + ", " + behind), std::hypot(3, 3 * 0.1 / 1.1), 2e-4);
}

TEST(Sonar, ALevelOneDoesNotHearTheFloorUnlessItIsWide) {
    EXPECT_EQ(sense(level_sonar, ""), infinity);
    EXPECT_EQ(sense(level_sonar, "{box: [5, 5, 0.02]}"), infinity) << "nor the hidden far side of a slab";
    EXPECT_NEAR(sense("type: sonar, at: [0, 0, 0.2], cone: 60deg", ""), 0.4, 1e-9);
}

TEST(Sonar, ATiltedOneTellsRoadFromPavement) {
    const std::string tilted = "type: sonar, at: [0, 0, 0.5], cone: 2deg, pitch: 30deg";
    EXPECT_NEAR(sense(tilted, ""), 0.971, 5e-4);
    EXPECT_NEAR(sense(tilted, "{box: [3, 3, 0.15], at: [1.8, 0, 0.075]}"), 0.680, 5e-4);
}

TEST(Sonar, ReadsTheNearestPointAllAlongAMeshWall) {
    const Scratch scratch;
    const std::string wall = scratch.write("wall.obj", grid_mesh({-1, 1, 0}, {0.25, 0, 0}, {0, 0, 0.2}, 50, 5));
    Track track(sensing(level_sonar + ", yaw: 90deg", "{mesh: " + wall + "}") + "physics: {engine: kinematic}");
    int poses = 0;
    track.turn(0.1, 0).run(100, [&] { poses += std::abs(track.value("s") - 1) < 1e-9 ? 1 : 0; });
    EXPECT_EQ(poses, 1000);
}

TEST(RangeSensors, ACloseObjectReadsMinusInfinityAndHidesTheWall) {
    for (const char* kind : {"sonar", "infrared", "laser, beams: 1"}) {
        const std::string sensor = fmt::format("type: {}, at: [0, 0, 0.2], range: [0.12, 4]", kind);
        const std::string wall = "{box: [0.2, 9, 2], at: [2.1, 0, 1]}";
        EXPECT_NEAR(sense(sensor, wall), 2, 1e-9) << kind;
        EXPECT_EQ(sense(sensor, wall + ", {box: [0.02, 0.2, 0.2], at: [0.06, 0, 0.2]}"), -infinity) << kind;
        EXPECT_EQ(sense(sensor, "{box: [0.2, 9, 2], at: [4.11, 0, 1]}"), infinity) << kind;
    }
}

TEST(RangeSensors, OnePressedIntoAWallDoesNotSeeThroughIt) {
    for (const char* engine : {"ode", "kinematic"}) {
        Track track(
            fmt::format("robots: [{{model: minibaja}}]\nphysics: {{engine: {}}}\n"
                        "world: {{objects: [{{box: [0.5, 9, 2], at: [4, 0, 1]}}]}}",
                        engine));
        EXPECT_EQ(track.steer(1, 0).run(4).value("front"), -infinity) << engine;
    }
}

TEST(RangeSensors, TheRobotsOwnMastBlocksButItsMountingDoesNot) {
    const std::string wall = "{box: [0.2, 9, 2], at: [2.1, 0, 1]}";
    for (const char* kind : {"sonar, cone: 10deg", "infrared", "laser, beams: 1"}) {
        const std::string yaml = sensing(fmt::format("type: {}, at: [0, 0, 0.05], range: [0, 4]", kind), wall);
        EXPECT_NEAR(Track(yaml).value("s"), 2, 1e-6) << kind << " on the top face";
        EXPECT_NEAR(Track(yaml, 1, {.values = typed({"robots.0.sensors.s.at=[0.04, 0, 0.03]"})}).value("s"), 1.96, 1e-6)
            << kind;

        std::vector<std::string> mast{
            "robots.0.body=[{box: [0.08, 0.08, 0.04], at: [0, 0, 0.03]}, {box: [0.01, 0.01, 0.2], at: [0.035, 0, "
            "0.12]}]"};
        EXPECT_NEAR(Track(yaml, 1, {.values = typed(mast)}).value("s"), 0.03, 1e-6) << kind;
        mast.emplace_back("robots.0.sensors.s.sees_self=false");
        EXPECT_NEAR(Track(yaml, 1, {.values = typed(mast)}).value("s"), 2, 1e-6) << kind;
    }
}

TEST(Laser, BeamZeroIsTheRightmost) {
    const std::string walls = "{box: [9, 0.2, 2], at: [0, 1.1, 1]}, {box: [9, 0.2, 2], at: [0, -2.1, 1]}";
    const Track half(sensing("type: laser, at: [0, 0, 0.2], beams: 181, fov: 180deg", walls));
    EXPECT_NEAR(half.value("s", 0), 2, 1e-9);
    EXPECT_NEAR(half.value("s", 180), 1, 1e-9);
    EXPECT_NEAR(half.value("s", 120), 2, 1e-9);  // 30 deg to the left

    const Track full(sensing("type: laser, at: [0, 0, 0.2], beams: 4, fov: 360deg", walls));
    EXPECT_THAT(full.reading("s").values,
                testing::ElementsAre(infinity, testing::DoubleNear(2, 1e-9), infinity, testing::DoubleNear(1, 1e-9)));
}

TEST(Laser, ScanPointsStillLieOnTheWallsAfterAnHourOfSpinning) {
    Track track(
        R"(
robots:
  - {model: pioneer, sensors: []}
world:
  objects:
    - {repeat: 4, box: [0.2, 9, 2], at: [3.1 * cos($index * 90deg), 3.1 * sin($index * 90deg), 1], yaw: $index * 90deg}
)",
        1,
        {.values = typed(
             {"robots.0.sensors=[{name: s, type: laser, at: [0.1, 0, 0.5], beams: 90, fov: 360deg, rate: 0.1}]"})});
    const Pose pose = track.turn(0, 1).run(3600).pose();
    for (std::size_t beam = 0; beam < 90; ++beam) {
        const double bearing = (-180.0 + 4.0 * static_cast<double>(beam)) * degree;
        const Vec3 point =
            pose.to_parent(Vec3(0.1, 0, 0.5) + track.value("s", beam) * Vec3(std::cos(bearing), std::sin(bearing), 0));
        EXPECT_NEAR(point.head<2>().cwiseAbs().maxCoeff(), 3, 1e-3);
    }
    EXPECT_LT(pose.position.norm(), 0.01);
    EXPECT_NEAR(pose.rotation.determinant(), 1, 1e-12);
}

TEST(Sensors, OneMayBeMountedOnAnotherLink) {
    Track track(
        "robots: [{model: minibaja, sensors: [{name: s, type: infrared, link: front_left, range: [0, 9], sees_self: "
        "false}]}]\n"
        "physics: {engine: kinematic}\nworld: {objects: [{box: [0.2, 20, 2], at: [5.7, 0, 1]}]}");
    EXPECT_NEAR(track.value("s"), 4, 1e-9);
    // tan(inner) = 1.6 / (1.6 / tan(20 deg) - 0.6)
    EXPECT_NEAR(track.steer(0, 20 * degree).run(0.1).value("s"), 4 / std::cos(0.398901), 1e-4);
}

}  // namespace
}  // namespace simrob::host::test

// Bumper, IMU, compass, GPS, landmarks and the pan servo.
#include <set>

#include "support/sensing.hpp"

namespace simrob::host::test {
namespace {

TEST(Bumper, OnlyThePartThatIsPushedIsPressed) {
    const auto pressed_by = [](const std::string& obstacle, const char* engine, double speed) {
        Track track(fmt::format(R"(
robots:
  - model: pioneer
    sensors:
      - {{name: left, type: bumper, at: [0.18, 0.1, 0.1], width: 0.1}}
      - {{name: middle, type: bumper, at: [0.18, 0, 0.1], width: 0.02}}
      - {{name: right, type: bumper, at: [0.18, -0.1, 0.1], width: 0.1}}
      - {{name: back, type: bumper, yaw: 180deg}}
world: {{objects: [{}]}}
physics: {{engine: {}}}
)",
                                obstacle, engine));
        std::set<std::string> pressed;
        track.turn(speed, 0).run(2, [&] {
            for (const char* name : {"left", "middle", "right", "back"}) {
                if (track.value(name) == 1) pressed.insert(name);
            }
        });
        EXPECT_EQ(track.turn(-speed, 0).run(1).value(speed > 0 ? "left" : "back"), 0) << "once it has backed away";
        return pressed;
    };
    for (const char* engine : {"ode", "kinematic"}) {
        using testing::UnorderedElementsAre;
        EXPECT_THAT(pressed_by(wall_ahead(0.5), engine, 0.2), UnorderedElementsAre("left", "middle", "right"));
        EXPECT_THAT(pressed_by("{cylinder: {radius: 0.02, height: 1}, at: [0.5, 0.1, 0.5]}", engine, 0.2),
                    UnorderedElementsAre("left"));
        EXPECT_THAT(pressed_by(wall_ahead(-0.8), engine, -0.2), UnorderedElementsAre("back"));
        EXPECT_THAT(pressed_by("", engine, 0.2), UnorderedElementsAre());
    }
}

TEST(Imu, FeelsGravityAtRestInItsOwnFrame) {
    EXPECT_THAT(Track(sensing("type: imu", "")).reading("s").values,
                testing::Pointwise(testing::DoubleNear(1e-9), {0.0, 0.0, 0.0, 0.0, 0.0, 9.81}));
    EXPECT_NEAR(Track(sensing("type: imu, pitch: 30deg", "")).run(1).value("s", 3), -9.81 / 2, 1e-3);
}

TEST(Imu, FeelsTheTurnAndThePullTowardsItsCentre) {
    for (const std::string engine : {"ode", "kinematic"}) {
        Track track(sensing("type: imu, at: [0.04, 0, 0.03]", "") + "physics: {engine: " + engine + "}");
        track.turn(0.3, 2).run(3);
        EXPECT_NEAR(track.value("s", 2), 2, 0.02) << engine;
        EXPECT_NEAR(track.value("s", 3), -2 * 2 * 0.04, 0.03) << engine;
        EXPECT_NEAR(track.value("s", 4), 0.3 * 2, 0.03) << engine;
    }
}

TEST(Imu, ItsSamplesAddUpToTheHeadingEvenWhenTheyAreRare) {
    Track track(sensing("type: imu, rate: 1", "") + "control_rate: 1");
    double heading = 0;
    track.turn(0, 5).run(4, [&] { heading += track.value("s", 2); });
    EXPECT_GT(heading, 15);
    EXPECT_NEAR(wrap_angle(heading - track.pose().yaw()), 0, 1e-3);
}

TEST(Imu, TheGyrosBiasWandersAsARandomWalk) {
    const auto samples = noisy_samples(sensing("type: imu, gyro_drift: 0.01", ""), 4000, 2);
    std::vector<double> steps(samples.size());
    std::adjacent_difference(samples.begin(), samples.end(), steps.begin());
    EXPECT_NEAR(spread_of(steps), 0.01 * std::sqrt(0.1), 1.5e-4);
    EXPECT_GT(spread_of(samples), 5 * spread_of(steps));
}

TEST(Compass, GivesTheWrappedHeadingOfItsAxis) {
    const Overrides turned{.values = typed({"robots.0.yaw=170deg"})};
    EXPECT_NEAR(Track(sensing("type: compass", ""), 1, turned).value("s"), 170 * degree, 1e-9);
    EXPECT_NEAR(Track(sensing("type: compass, yaw: 15deg, bias: 5deg", ""), 1, turned).value("s"), -170 * degree, 1e-9);
    EXPECT_NEAR(spread_of(noisy_samples(sensing("type: compass, sigma: 2deg", ""), 4000)), 2 * degree, 0.1 * degree);
}

TEST(Gps, GivesItsAntennasPositionWithAnErrorThatLingers) {
    const Track track(sensing("type: gps, at: [0.5, 0, 1]", ""), 1,
                      {.values = typed({"robots.0.at=[3, 4]", "robots.0.yaw=90deg"})});
    EXPECT_THAT(track.reading("s").values, testing::Pointwise(testing::DoubleNear(1e-9), {3.0, 4.5, 1.0}));

    const auto east = noisy_samples(sensing("type: gps, drift: 2, drift_time: 1", ""), 20'000);
    EXPECT_NEAR(spread_of(east), 2, 0.12);
    const double a_second_apart = std::inner_product(east.begin() + 10, east.end(), east.begin(), 0.0) / 20'000;
    EXPECT_NEAR(a_second_apart / 4, std::exp(-1), 0.06);
}

TEST(Landmarks, AreListedNearestFirstUnlessHiddenOrOutOfView) {
    const auto post = [](int id, double x, double y) {
        return fmt::format("{{cylinder: {{radius: 0.1, height: 1}}, at: [{}, {}, 0.5], landmark: {}}}, ", x, y, id);
    };
    const std::string posts = post(7, 3, 4) + post(2, 1, -1) + post(3, -2, 0) + post(4, 20, 1) + post(5, 4, 0) +
                              "{box: [0.2, 0.6, 2], at: [2, 0, 1]}";
    const std::string eye = "type: landmark, at: [0, 0, 0.3], fov: 180deg";
    const auto seen = [&](const std::string& keys) { return Track(sensing(eye + keys, posts)).reading("s").values; };
    const auto near = [](const std::vector<double>& values) {
        return testing::Pointwise(testing::DoubleNear(1e-9), values);
    };
    EXPECT_THAT(seen(""), near({2, std::sqrt(2), -pi / 4, 7, 5, std::atan2(4, 3)}));
    EXPECT_THAT(seen(", most: 1, bias: {range: 10cm}"), near({2, std::sqrt(2) + 0.1, -pi / 4}));
    EXPECT_THAT(seen(", sees_through: true, range: [2, 4.5]"), near({5, 4, 0}));
    EXPECT_THAT(seen(", faults: {type: dead}"), near({}));
}

TEST(Landmarks, MayBeCarriedByOtherRobots) {
    Track track(
        "robots: [{name: a, landmark: 1, sensors: [{name: s, type: landmark, at: [0, 0, 0.2]}]},\n"
        "         {name: b, landmark: 9, at: [0, 2]}]");
    track.episode.command(1, {.speed = 0.5});
    track.run(2);
    ASSERT_EQ(track.reading("s").values.size(), 3U);
    EXPECT_EQ(track.value("s", 0), 9);
    EXPECT_NEAR(track.value("s", 1), std::hypot(track.pose(1).position.x(), 2), 1e-3);
}

TEST(PanServo, TurnsItsSensorAtItsSpeedAndWithinItsRange) {
    Track track(
        sensing("type: infrared, range: [0, 5], link: pan, at: [0.1, 0, 0]", wall_at(0) + ", " + wall_at(90 * degree)),
        1,
        {.values = typed({"robots.0.servos=[{name: pan, at: [0, 0, 0.3], range: [-30deg, 90deg], speed: 100deg/s}]"})});
    EXPECT_NEAR(track.value("s"), 0.9, 1e-6);
    track.episode.actuate(0, {0, {3.0}});
    track.run(0.3);
    EXPECT_NEAR(track.value("pan"), 30 * degree, 1e-9);
    EXPECT_NEAR(track.value("s"), 1 / std::cos(30 * degree) - 0.1, 1e-4);
    track.run(1);
    EXPECT_NEAR(track.value("pan"), 90 * degree, 1e-9);
    EXPECT_NEAR(track.value("s"), 0.9, 1e-4);
}

}  // namespace
}  // namespace simrob::host::test

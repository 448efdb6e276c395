// How vehicles move on flat ground, in both engines.
#include <fmt/format.h>

#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

const std::string go_kart = R"(
robots:
  - drive: {type: ackermann, wheelbase: 1.5, track: 1.2, wheel_radius: 0.28, max_steer: 35deg}
    body: {box: [2, 1, 0.3], at: [0.75, 0, 0.4], mass: 200}
    sensors: [{name: wheels, type: encoder, ticks: 500}]
)";

const std::string rover = R"(
robots:
  - drive: {type: differential, track: 0.33, wheel_radius: 0.0975, max_speed: 1.2}
    body: {box: [0.44, 0.3, 0.2], at: [-0.05, 0, 0.16], mass: 15}
    sensors: [{name: wheels, type: encoder, ticks: 500}]
)";

class EitherEngine : public testing::TestWithParam<const char*> {
protected:
    static Overrides with(std::vector<std::string> values = {}) {
        values.push_back(fmt::format("physics.engine={}", GetParam()));
        return {.values = typed(values)};
    }
};

INSTANTIATE_TEST_SUITE_P(Vehicles, EitherEngine, testing::Values("ode", "kinematic"),
                         [](const auto& test) { return std::string(test.param); });

TEST_P(EitherEngine, TheInnerWheelSteersMoreThanTheOuter) {
    for (const int side : {1, -1}) {
        Track track(go_kart, 1, with());
        const RobotSnapshot robot = track.steer(0, side * 30 * degree).run(1).robot();
        const auto steering = [&](std::size_t link) {
            const Vec3 axle = robot.links[0].rotation.transpose() * robot.links[link].rotation.col(1);
            return side * std::atan2(-axle.x(), axle.y()) / degree;
        };
        EXPECT_NEAR(steering(side > 0 ? 1 : 2), 36.90, 0.01);
        EXPECT_NEAR(steering(side > 0 ? 2 : 1), 25.13, 0.01);
    }
}

TEST_P(EitherEngine, TheTurningRadiusIsWheelbaseOverTangent) {
    Track track(go_kart, 1, with());
    Bounds rear;
    Bounds front;
    track.steer(0.5, 30 * degree).run(2).run(35, [&] {
        rear.extend(track.pose().position);
        front.extend(track.pose().to_parent({1.5, 0, 0}));
    });
    for (const int axis : {0, 1}) {
        EXPECT_NEAR(rear.sizes()[axis] / 2, 2.598, 0.026);
        EXPECT_NEAR(front.sizes()[axis] / 2, 3.000, 0.030);
    }
    EXPECT_GT(rear.center().y(), 2) << "positive steering turns left";
}

TEST_P(EitherEngine, AckermannOdometryHoldsRoundACircle) {
    Track track(go_kart, 1, with());
    const RobotSnapshot robot = track.steer(0.5, 30 * degree).run(33).robot();
    const Vec3 odometry(track.value("odometry", 0), track.value("odometry", 1), 0);
    EXPECT_LT((odometry - robot.links[0].position).norm(), 0.01 * robot.distance);
    EXPECT_NEAR(track.value("odometry", 2), 16.5 / 2.598, 0.1) << "the yaw is not wrapped";
    EXPECT_LT(track.value("wheels", 2), track.value("wheels", 3)) << "left comes before right";
    EXPECT_GT(track.value("wheels", 0), track.value("wheels", 2)) << "front comes before rear";
}

TEST_P(EitherEngine, TyreWidthDoesNotChangeTheTrack) {
    for (const char* width : {"0.01", "0.05", "0.15"}) {
        Track track(rover, 1, with({fmt::format("robots.0.drive.wheel_width={}", width), "control_rate=100"}));
        double turned = 0;
        double last_yaw = 0;
        track.turn(0, 1);
        while (track.value("odometry", 2) < 2 * pi) {
            const double yaw = track.run(0.01).pose().yaw();
            turned += wrap_angle(yaw - std::exchange(last_yaw, yaw));
        }
        EXPECT_NEAR(turned / degree, 360, 2) << width;
    }
}

TEST_P(EitherEngine, EncodersCountSignedTicksPerTurn) {
    Track track(rover, 1, with());
    const double travel = -track.turn(-0.3, 0).run(10).pose().position.x();
    EXPECT_NEAR(travel, 3, 0.02);
    EXPECT_NEAR(track.value("wheels"), -500 * travel / (2 * pi * 0.0975), 2);
    EXPECT_NEAR(track.value("odometry", 3), -0.3, 0.013);
}

TEST_P(EitherEngine, WheelSpeedsDriveTheTextbookCircle) {
    Track track(rover, 1, with());
    track.episode.command(0, {.form = Command::Form::wheels, .wheel_speeds = {2, 4}});
    const RobotSnapshot robot = track.run(3).robot();
    EXPECT_NEAR(robot.speed, 0.2925, 0.002);
    EXPECT_NEAR(robot.turn_rate, 0.5909, 0.004);
}

TEST_P(EitherEngine, HugeCommandsAreClampedAndTheStateStaysFinite) {
    Track differential(rover, 1, with());
    EXPECT_NEAR(differential.turn(1e30, 0).run(3).robot().speed, 1.2, 0.01);
    EXPECT_TRUE(differential.turn(-1e308, 1e308).run(3).pose().position.allFinite());
    Track buggy("robots: [{model: minibaja}]", 1, with());
    EXPECT_NEAR(buggy.steer(1e30, 0).run(5).robot().speed, 5, 0.02);
    EXPECT_TRUE(buggy.steer(-1e308, 1e308).run(5).pose().position.allFinite());
}

TEST_P(EitherEngine, ActuatorNoiseMakesOdometryDriftAsARandomWalk) {
    // Each 0.1 s, each wheel's 5 cm is 2% off: the yaw gains sqrt(2) 0.001 / 0.33 rad, 100 times over.
    constexpr int runs = 150;
    double sum_of_squares = 0;
    for (int seed = 0; seed < runs; ++seed) {
        Track track(rover + "noise: true", seed, with({"robots.0.drive.noise=0.02"}));
        track.turn(0.5, 0).run(10);
        EXPECT_NEAR(track.value("odometry", 2), 0, 0.01) << "the encoders cannot see it";
        sum_of_squares += std::pow(track.pose().yaw(), 2);
    }
    EXPECT_NEAR(std::sqrt(sum_of_squares / runs), 0.0429, 0.008);
}

TEST(Vehicles, TheKinematicEngineIsTheTextbookEquation) {
    Track track(go_kart + "physics: {engine: kinematic}");
    const Pose pose = track.steer(2, 0.3).run(3).pose();
    const double radius = 1.5 / std::tan(0.3);
    EXPECT_NEAR(pose.position.x(), radius * std::sin(6 / radius), 1e-9);
    EXPECT_NEAR(pose.position.y(), radius * (1 - std::cos(6 / radius)), 1e-9);
}

TEST(Vehicles, WheelsWithoutGripFoolOdometry) {
    Track track(R"(
world: {ground: {friction: 0}}
robots: [{drive: {type: differential, track: 0.16, wheel_radius: 0.033}, sensors: [{type: encoder, ticks: 4096}]}]
)");
    track.episode.command(0, {.form = Command::Form::wheels, .wheel_speeds = {2 * pi, 2 * pi}});
    track.run(10);
    EXPECT_NEAR(track.value("odometry"), 2.073, 0.002);
    EXPECT_NEAR(track.pose().position.norm(), 0, 1e-6);
}

TEST(Vehicles, TorqueAndMassSetTheAcceleration) {
    for (const double mass : {200.0, 400.0}) {
        Track track(go_kart, 1,
                    {.values = typed({"robots.0.drive.max_torque=28", fmt::format("robots.0.body.mass={}", mass)})});
        EXPECT_NEAR(track.steer(5, 0).run(2).robot().speed, 2 * 2 * 100 / mass, 0.02);
    }
}

TEST(Vehicles, TheDefaultAccelerationNeitherTipsNorScrapes) {
    for (const auto& [radius, body] : {std::pair{0.1, "box: [0.35, 0.35, 1], at: [0, 0, 0.55]"},
                                       {0.038, "cylinder: {radius: 0.17, height: 0.4}, at: [0, 0, 0.21]"}}) {
        Track track(fmt::format(
            "robots: [{{drive: {{type: differential, track: 0.23, wheel_radius: {}}}, body: {{{}, mass: 6}}}}]", radius,
            body));
        EXPECT_NEAR(track.turn(0.7, 0).run(4).robot().speed, 0.7, 0.01) << body;
        EXPECT_NEAR(track.turn(-0.7, 0).run(6).robot().speed, -0.7, 0.01) << body;
        EXPECT_EQ(track.robot().contacts, 0) << body;
    }
}

TEST(Vehicles, AStoppedRobotsBrakesHoldAgainstItsTwin) {
    Track track("robots: [{model: minibaja}, {model: minibaja, at: [3, 0]}]");
    const double after_impact = track.steer(0.5, 0).run(5).pose(1).position.x();
    EXPECT_NEAR(after_impact, 3, 0.2);
    EXPECT_NEAR(track.run(10).pose(1).position.x(), after_impact, 0.005);
}

TEST(Vehicles, SteeringTurnsAtItsRate) {
    Track track(go_kart, 1, {.values = typed({"robots.0.drive.max_steer_rate=20deg/s"})});
    const RobotSnapshot robot = track.steer(0.5, 35 * degree).run(1).robot();
    EXPECT_NEAR(std::atan(1.5 * robot.turn_rate / robot.speed) / degree, 20, 0.5);
}

TEST(Vehicles, FrictionLimitsCornering) {
    Track track(go_kart + "world: {ground: {friction: 0.2}}");
    const RobotSnapshot entry = track.steer(5, 0).run(10).robot();
    ASSERT_NEAR(entry.speed, 5, 0.05);
    // Gripping tyres would take it 2.5 m sideways within the second; friction allows mu g t^2 / 2.
    EXPECT_THAT(track.steer(5, 30 * degree).run(1).pose().to_parent({0.75, 0, 0}).y(), testing::DoubleNear(0.7, 0.3));
}

TEST(Vehicles, TyresSlipInProportionToTheirLoad) {
    // The rear axle's slip angle is lateral acceleration over g, over a cornering stiffness of 15 a radian.
    Track track(go_kart);
    const RobotSnapshot before = track.steer(4, 0.15).run(10).robot();
    const Vec3 step = before.links[0].to_local(track.run(0.1).pose().position);
    // Without slip the ten steps would average the headings at their starts.
    const double slip_angle = before.turn_rate * (0.1 - 0.01) / 2 - std::atan2(step.y(), step.x());
    EXPECT_NEAR(slip_angle, before.speed * before.turn_rate / 9.81 / 15, 0.001);
}

TEST(Vehicles, SpringsPitchTheBodyUnderAcceleration) {
    Track track(go_kart, 1,
                {.values = typed({"robots.0.drive.max_accel=1", "robots.0.drive.suspension.stiffness=5000"})});
    // m a h over the pitch stiffness 4 k (L / 2)^2, with h = 0.38 and the tyres adding 1/15 to the give.
    EXPECT_NEAR(track.steer(5, 0).run(4).pose().pitch(), -200 * 0.38 / (4 * 5000 * 0.5625) * 16 / 15, 0.0007);
}

}  // namespace
}  // namespace simrob::host::test

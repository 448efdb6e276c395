// What is said of commands beyond a robot's limits.
#include "runtime/control/limit_check.hpp"

#include "support/harness.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

using Form = Command::Form;

const DriveSpec limited_car{.wheel_count = 4, .wheel_radius = 0.25, .max_speed = 5, .max_steer = 0.6};
const DriveSpec limited_cart{.wheel_count = 2, .wheel_radius = 0.1, .track = 0.4, .max_speed = 1, .max_turn_rate = 2};

template <typename... Parts>
auto says(const Parts&... parts) {
    return testing::ElementsAre(testing::AllOf(testing::HasSubstr(parts)...));
}

TEST(LimitCheck, NamesTheValueAndTheLimit) {
    EXPECT_THAT(LimitCheck().check({Form::steer, -7, 0}, limited_car), says("speed of -7 m/s", "limit of 5 m/s"));
    EXPECT_THAT(LimitCheck().check({Form::turn, 0, 0, 3}, limited_cart), says("turn rate of 3", "limit of 2 rad/s"));
    EXPECT_THAT(LimitCheck().check({Form::turn, 0.9, 0, -1}, limited_cart), says("outer wheel", "1.1 m/s", "of 1 m/s"));
    EXPECT_THAT(LimitCheck().check({.form = Form::wheels, .wheel_speeds = {2, -15}}, limited_cart),
                says("wheel speed of -15", "limit of 10 rad/s"));
    EXPECT_THAT(LimitCheck().check({.form = Form::wheels, .wheel_speeds = {-6, 6}}, limited_cart),
                says("turn rate of 3", "limit of 2 rad/s"));
    EXPECT_THAT(LimitCheck().check({0, {0.1, -0.7}}, {"hip", "joint", 2, -0.5, 1}), says("-0.7", "'hip'", "-0.5 to 1"));
    EXPECT_THAT(LimitCheck().check({0, {1e30}}, {"radio", "radio"}), testing::IsEmpty());
}

TEST(LimitCheck, SuspectsDegreesOnlyInLargeAngles) {
    EXPECT_THAT(LimitCheck().check({Form::steer, 1, 30}, limited_car), says("30 rad", "0.6 rad", "degrees", "0.5236"));
    EXPECT_THAT(LimitCheck().check({0, {-45}}, {"pan", "servo", 1, -1, 1}), says("degrees", "-0.7854"));
    EXPECT_THAT(LimitCheck().check({Form::steer, 1, 0.8}, limited_car),
                testing::ElementsAre(testing::Not(testing::HasSubstr("degrees"))));
}

TEST(LimitCheck, SpeaksOnceOfEachLimit) {
    LimitCheck limits;
    EXPECT_EQ(limits.check({Form::steer, 1, 30}, limited_car).size(), 1U);
    EXPECT_EQ(limits.check({Form::steer, 1, -20}, limited_car).size(), 0U);
    EXPECT_THAT(limits.check({Form::steer, 9, 30}, limited_car), says("speed of 9"));
}

TEST(LimitCheck, SpeaksExactlyWhenTheRobotFallsShortOfTheCommand) {
    int clamped = 0;
    check_property(100, [&] {
        Track track(
            "robots: [{drive: {type: differential, track: 0.4, wheel_radius: 0.1, max_speed: 1, max_turn_rate: 2}}]\n"
            "physics: {engine: kinematic}");
        const double speed = any_int(-12, 13) / 10.0;
        const double rate = any_int(-25, 26) / 10.0;
        const RobotSnapshot robot = track.turn(speed, rate).run(0.1).robot();
        const bool falls_short = std::hypot(robot.speed - speed, robot.turn_rate - rate) > 1e-3;
        clamped += falls_short ? 1 : 0;
        RC_ASSERT(LimitCheck().check({Form::turn, speed, 0, rate}, track.episode.describe(0).drive).empty() !=
                  falls_short);
    });
    EXPECT_GT(clamped, 20);
}

}  // namespace
}  // namespace simrob::host::test

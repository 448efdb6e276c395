// Links on joints, against mechanics worked out by hand.
#include "core/physics/joint.hpp"

#include <fmt/format.h>

#include "support/harness.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

constexpr double rod_mass = 2;
constexpr double rod_inertia = rod_mass * ((1 + 0.02 * 0.02) / 12 + 0.25);  // of 1 m, about its end

const std::string hanging_rod = "{box: [0.02, 0.02, 1], at: [0, 0, -0.5], mass: 2}";
const std::string level_rod = "{box: [1, 0.02, 0.02], at: [0.5, 0, 0], mass: 2}";

/// The link is on line 5.
std::string rod_on(const std::string& joint, const std::string& rod = hanging_rod, const std::string& more = "") {
    return fmt::format(
        "control_rate: 100\nrobots:\n- fixed: true\n  links:\n  - {{name: rod, at: [0, 0, 2], body: {}, joint: "
        "{{{}}}}}\n{}",
        rod, joint, more);
}

/// From the times at which a value of the reading `rod` falls through 0.
double period_of(Track& track, std::size_t axis = 0) {
    std::vector<double> crossings;
    double last = track.value("rod", axis);
    track.run(7, [&] {
        const double now = track.value("rod", axis);
        if (last > 0 && now <= 0)
            crossings.push_back(track.episode.time() - track.episode.control_period() * now / (now - last));
        last = now;
    });
    return crossings.size() < 3 ? 0 : (crossings[2] - crossings[0]) / 2;
}

TEST(Joint, FrictionHoldsUpToItsTorqueAndThenTakesThatMuch) {
    const double weight_torque = rod_mass * gravity * 0.5;
    EXPECT_NEAR(Track(rod_on("type: hinge, axis: y, friction: 10", level_rod)).run(1).value("rod"), 0, 1e-3);
    EXPECT_NEAR(Track(rod_on("type: hinge, axis: y, friction: 9", level_rod)).run(0.3).value("rod"),
                (weight_torque - 9) / rod_inertia * 0.3 * 0.3 / 2, 3e-3);
}

TEST(Joint, APendulumHasThePeriodOfTheory) {
    const double small_swings = 2 * pi * std::sqrt(rod_inertia / (rod_mass * gravity * 0.5));
    const double expected = small_swings * (1 + 0.1 * 0.1 / 16);
    for (const auto& [joint, axis] : {std::pair{"type: hinge, axis: y, start: 0.1", 0},
                                      {"type: hinge, axis: [1, 1, 0], start: 0.1", 0},
                                      {"type: universal, axis: x, second_axis: y, start: [0, 0.1]", 1},
                                      {"type: ball, start: [0.1, 0, 0]", 0}}) {
        Track track(rod_on(joint));
        EXPECT_NEAR(period_of(track, axis), expected, 0.001 * expected) << joint;
    }
    // A swing of 60 deg takes longer by 2 K(sin 30 deg) / pi.
    Track wide(rod_on("type: hinge, axis: y, start: 60deg"));
    EXPECT_NEAR(period_of(wide), 1.07318 * small_swings, 0.01 * small_swings);
}

TEST(Joint, ASliderFallsFreelyToItsStop) {
    Track track(rod_on("type: slider, axis: z, range: [-0.8, 0]"));
    EXPECT_NEAR(track.run(0.3).value("rod"), -gravity * 0.3 * 0.3 / 2, 0.02);
    double lowest = 0;
    track.run(1, [&] { lowest = std::min(lowest, track.value("rod")); });
    EXPECT_NEAR(lowest, -0.8, 1e-3);
    EXPECT_NEAR(track.robot().links[1].position.z(), 1.2, 1e-3);
}

TEST(Joint, AServoHoldsNoMoreThanItsCap) {
    // The level rod's weight has a moment of 9.81 N m.
    EXPECT_NEAR(Track(rod_on("type: hinge, axis: y, max_torque: 10, stiffness: 981", level_rod)).run(2).value("rod"),
                0.01, 1e-4);
    EXPECT_GT(Track(rod_on("type: hinge, axis: y, max_torque: 9.6", level_rod)).run(2).value("rod"),
              std::acos(9.6 / 9.81));
    EXPECT_GT(Track(rod_on("type: slider, axis: z, range: [-1, 1], max_force: 20")).run(1).value("rod"), -0.002);

    Track weak(rod_on("type: slider, axis: z, range: [-1, 1], max_force: 18"));
    const std::array heights{weak.run(0.2).value("rod"), weak.run(0.5).value("rod"), weak.run(0.5).value("rod")};
    EXPECT_NEAR((heights[0] - 2 * heights[1] + heights[2]) / (0.5 * 0.5), 18 / rod_mass - gravity, 1e-3);
}

TEST(Joint, ASpeedServoSpeedsUpAtItsCapAndCountsWholeTurns) {
    Track track(rod_on("type: hinge, axis: z, servo: speed, max_torque: 2, max_speed: 3", level_rod));
    track.episode.actuate(0, {0, {50}});
    EXPECT_NEAR(track.run(0.5).value("rod"), 2 / rod_inertia * 0.5 * 0.5 / 2, 0.01);
    const double earlier = track.run(2).value("rod");
    EXPECT_NEAR(track.run(2).value("rod") - earlier, 6, 0.03);

    track.episode.release(0, Progress::done);
    const double stopped = track.run(3).value("rod");
    EXPECT_NEAR(track.run(0.5).value("rod"), stopped, 1e-4);
}

TEST(Joint, StopsHoldAgainstTheServoOnBothSides) {
    Track track(rod_on("type: hinge, axis: z, servo: speed, max_torque: 200, range: [-0.3, 0.5]", level_rod));
    for (const auto& [speed, stop] : {std::pair{10.0, 0.5}, {-10.0, -0.3}}) {
        track.episode.actuate(0, {0, {speed}});
        track.run(0.5, [&] { EXPECT_NEAR(track.value("rod"), 0.1, 0.402); });
        EXPECT_NEAR(track.value("rod"), stop, 1e-3);
    }
}

TEST(Joint, DampingSlowsAFallToItsTerminalSpeed) {
    Track track(rod_on("type: slider, axis: z, range: [-0.9, 0], damping: 100"));
    const double earlier = track.run(0.5).value("rod");
    EXPECT_NEAR(track.run(1).value("rod") - earlier, -rod_mass * gravity / 100, 1e-4);
}

TEST(Joint, ServosOfSeveralAxesTurnOneAfterAnother) {
    const auto turn = [](double angle, int axis) { return Mat3(Eigen::AngleAxisd(angle, Vec3::Unit(axis))); };
    Track ball(rod_on("type: ball, max_torque: 500"));
    ball.episode.actuate(0, {0, {0.5, -0.9, 1.2}});
    EXPECT_LT((ball.run(1).robot().links[1].rotation - turn(0.5, 0) * turn(-0.9, 1) * turn(1.2, 2)).norm(), 2e-3);
    EXPECT_NEAR(ball.value("rod", 2), 1.2, 1e-3);

    Track universal(rod_on("type: universal, axis: z, second_axis: y, max_torque: 500, range: [[-3, 3], [-1, 1]]"));
    universal.episode.actuate(0, {0, {2.5, 2}});
    EXPECT_LT((universal.run(1).robot().links[1].rotation - turn(2.5, 2) * turn(1, 1)).norm(), 2e-3);
}

TEST(Joint, APoseGivesBackItsPosition) {
    const std::array<Joint, 4> joints{Joint(parse("{type: hinge, axis: [1, 2, 3]}"), "a"),
                                      Joint(parse("{type: slider, axis: [0, 3, -1], range: [-9, 9]}"), "b"),
                                      Joint(parse("{type: universal, axis: -z, second_axis: [1, 1, 0]}"), "c"),
                                      Joint(parse("{type: ball}"), "d")};
    check_property(100, [&] {
        const Joint& joint = joints[any_int(0, 4)];
        Vec3 position = any_point(9);
        if (joint.kind == Joint::Kind::ball) position[1] = any_real(-1.4, 1.4);
        position.tail(3 - joint.axis_count).setZero();
        RC_ASSERT((joint.position_at(joint.offset_at(position), position + any_point(3)) - position).norm() < 1e-9);
    });
}

TEST(Limb, FlailingInMidAirDoesNotMoveTheCentreOfMass) {
    Track track(R"(
robots:
- at: [0, 0, 50]
  body: {box: [0.4, 0.4, 0.4], mass: 6}
  links: [{name: rod, at: [0, 0, -0.2], body: {box: [0.02, 0.02, 1], at: [0, 0, -0.5], mass: 2},
           joint: {type: hinge, axis: y, max_torque: 10}}])");
    track.episode.actuate(0, {0, {1}});
    const std::vector<Pose> links = track.run(1).robot().links;
    EXPECT_NEAR(track.value("rod"), 1, 0.01);
    EXPECT_LT(links[0].pitch(), -0.3);
    EXPECT_NEAR(6 * links[0].position.x() + 2 * links[1].to_parent({0, 0, -0.5}).x(), 0, 0.01);
}

TEST(Limb, PushesThingsAndPressesOnlyItsOwnBumper) {
    Track track(rod_on(
        "type: hinge, axis: z, max_torque: 30, max_speed: 1", "{box: [1, 0.02, 0.1], at: [0.5, 0, -1.8]}",
        "  sensors: [{name: own, type: bumper, link: rod, fov: 360deg}, {name: other, type: bumper, fov: 360deg}]\n"
        "world: {objects: [{box: [0.3, 0.3, 0.3], at: [0.7, 0.3, 0.15], mass: 1}]}"));
    track.episode.actuate(0, {0, {0.8}});
    double own = 0;
    track.run(1, [&] {
        own += track.value("own");
        EXPECT_EQ(track.value("other"), 0);
    });
    EXPECT_GT(own, 10);
    EXPECT_EQ(track.robot().contacts, 1);
    EXPECT_GT(track.episode.snapshot().objects[0].position.y(), 0.55);
}

TEST(Limb, StopsAtItsOwnRobotAndAtAnothersLimb) {
    const std::string arm = "  - {name: rod, at: [0, 0, 2], body: " + level_rod +
                            ", joint: {type: hinge, axis: z, max_torque: 5, max_speed: 1}}\n";
    const std::string post =
        "  - {name: post, at: [0, 0.5, 2], body: {box: [0.02, 0.02, 0.3]}, joint: {type: hinge, axis: z, max_torque: "
        "500}}\n";
    const std::string robot = "- fixed: true\n  links:\n";
    const std::array cases{std::pair{robot + arm + post, 0}, std::pair{robot + arm + robot + post, 1}};
    for (const auto& [robots, contacts] : cases) {
        Track track("robots:\n" + robots);
        track.episode.actuate(0, {0, {3}});
        EXPECT_NEAR(track.run(3).value("rod"), pi / 2 - 0.02 / 0.49, 0.01);
        EXPECT_EQ(track.robot().contacts, contacts);
    }
}

TEST(Limb, RidesOnWheelsAndCarriesSensors) {
    Track track(R"(
world: {objects: [{box: [20, 0.2, 3], at: [0, 3.1, 1.5]}]}
robots:
- model: pioneer
  links: [{name: mast, at: [0, 0, 0.4], body: {box: [0.05, 0.05, 0.4], at: [0, 0, 0.2], mass: 3},
           joint: {type: hinge, axis: z, max_torque: 5}}]
  sensors: [{name: eye, type: laser, beams: 1, link: mast, at: [0.1, 0, 0.3]}])");
    track.episode.actuate(0, {0, {pi / 2}});
    track.run(1).turn(0.5, 0).run(3);
    EXPECT_DOUBLE_EQ(track.episode.describe(0).mass, 18);
    EXPECT_NEAR(track.robot().speed, 0.5, 0.01);
    EXPECT_NEAR(track.pose().position.z(), 0, 1e-3);
    EXPECT_NEAR(track.value("eye"), 2.9, 0.02);
    EXPECT_EQ(track.robot().contacts, 0);
}

TEST(Limb, MistakesAreRefusedWithTheirLine) {
    const auto error = [](const std::string& yaml) { return error_of([&] { Track(yaml).run(3); }); };
    const std::string hinge = "type: hinge, axis: y";
    const auto link = [&](const std::string& keys) {
        return fmt::format("  - {{{}, body: {{sphere: 0.01}}, joint: {{{}}}}}\n", keys, hinge);
    };
    const auto with = [&](const std::string& more) { return error(rod_on(hinge, hanging_rod, more)); };
    EXPECT_THAT(with(link("name: a, parent: b") + link("name: b, parent: a")), mentions("test.yaml:6", "loop"));
    EXPECT_THAT(with(link("name: a, parent: a")), mentions("test.yaml:6", "loop"));
    EXPECT_THAT(with(link("name: a, parent: rdo")), mentions("test.yaml:6", "did you mean rod"));
    EXPECT_THAT(with(link("name: rod")), mentions("test.yaml:6", "already a link"));
    EXPECT_EQ(with(link("name: a, parent: b") + link("name: b, parent: rod")), "no error");
    EXPECT_THAT(with("physics: {engine: kinematic}"), mentions("test.yaml:6", "ode"));
    EXPECT_THAT(error(rod_on(hinge, "{sphere: 0.1, mass: 0}")), mentions("test.yaml:5", "mass"));
    EXPECT_THAT(error(rod_on(hinge, "[]")), mentions("test.yaml:5", "has no mass"));
    EXPECT_THAT(error(rod_on("type: hinge, axis: [0, 0, 0]")), mentions("test.yaml:5", "no direction"));
    EXPECT_THAT(error(rod_on(hinge + ", range: [0, 1], start: 2")), mentions("test.yaml:5", "start"));
    EXPECT_THAT(error(rod_on("type: universal, axis: x, second_axis: [1, 1, 0]")), mentions("perpendicular"));
    EXPECT_THAT(error(rod_on("type: ball, range: [-2, 2]")), mentions("80deg"));
    EXPECT_THAT(error(rod_on(hinge + ", stiffness: 100")), mentions("test.yaml:5", "add `max_torque`"));
    EXPECT_THAT(error(rod_on(hinge, "{box: [0.1, 0.1, 5]}")), mentions("starts inside the ground"));
}

TEST(Limb, AnUnstableSimulationSaysSo) {
    Track track(rod_on("type: hinge, axis: y, servo: speed, max_torque: 1000000, max_speed: 100"));
    track.episode.actuate(0, {0, {100}});
    EXPECT_THAT(error_of([&] { track.run(2); }), mentions("test.yaml:5", "unstable", "'rod'", "physics.step"));
}

}  // namespace
}  // namespace simrob::host::test

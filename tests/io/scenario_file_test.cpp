#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

std::string scenario_error(const std::string& yaml, const Overrides& overrides = {}) {
    return error_of([&] { const Episode episode(load(yaml, 1, overrides)); });
}

TEST(ScenarioFile, OnlyRobotsIsRequired) {
    const Scenario scenario = load("robots: [{model: minibaja}]");
    EXPECT_TRUE(scenario.world.ground);
    EXPECT_EQ(scenario.engine.text, "ode");
    EXPECT_EQ(scenario.step, 0.01);
    EXPECT_EQ(scenario.control_rate, 10);
    EXPECT_EQ(scenario.duration, 120);
    EXPECT_EQ(scenario.noise, 1);
    EXPECT_EQ(scenario.robots[0].name, "minibaja");
    EXPECT_THAT(scenario_error("duration: 3"), mentions("'robots' is missing"));
}

TEST(ScenarioFile, AMisspeltKeyIsAnErrorWithASuggestion) {
    EXPECT_THAT(scenario_error("robots:\n- model: pioneer\n  sensors:\n  - {name: scan, sigam: 0.01}"),
                mentions("test.yaml:4", "did you mean sigma"));
    EXPECT_THAT(scenario_error("robots: []\ndurration: 1"), mentions("test.yaml:2", "did you mean duration"));
    EXPECT_THAT(scenario_error("robot: []"), mentions("did you mean robots"));
    EXPECT_THAT(scenario_error("robots: [{model: minibaha}]"), mentions("did you mean minibaja"));
    EXPECT_THAT(scenario_error("robots: [{drive: {type: differential, trakc: 1}}]"), mentions("did you mean track"));
    EXPECT_THAT(scenario_error("robots: []\nworld: {objects: [{bxo: [1, 1, 1]}]}"), mentions("did you mean box"));
    EXPECT_THAT(scenario_error("robots: [{}]\ntask: prak"), mentions("did you mean park"));
    EXPECT_THAT(scenario_error("robots: [{}]\nphysics: {engine: kinematik}"), mentions("did you mean kinematic"));
}

TEST(ScenarioFile, ImpossibleValuesAreRefused) {
    EXPECT_THAT(scenario_error("version: 2\nrobots: []"), mentions("test.yaml:1", "update SimRob"));
    EXPECT_THAT(scenario_error("robots: [{name: a}, {name: a, at: [3, 0]}]"), mentions("two robots are named 'a'"));
    EXPECT_THAT(scenario_error("robots: []\ncontrol_rate: 500"), mentions("test.yaml:2", "physics.step"));
    EXPECT_THAT(scenario_error("robots: []\nworld: {objects: [{box: [1, -1, 1]}]}"), mentions("more than 0"));
    EXPECT_THAT(scenario_error("robots: []\nduration:"), mentions("test.yaml:2", "value is missing"));
    EXPECT_THAT(scenario_error("robots: [{}]\nworld: {objects: [{name: wall, box: [0.1, 5, 2], at: [0, 0, 1]}]}"),
                mentions("test.yaml:1", "starts inside 'wall'"));
    EXPECT_THAT(scenario_error("robots: [{}]\nworld: {objects: [{name: hill, box: [9, 9, 9]}]}"),
                mentions("starts inside 'hill'"));
    EXPECT_THAT(scenario_error("robots: [{at: [0, 0, -1]}]"), mentions("inside the ground"));
    EXPECT_THAT(scenario_error("robots: []\nduration: {unifrom: [1, 2]}"), mentions("did you mean uniform"));
    EXPECT_THAT(scenario_error("robots: []\nphysics: {step: 10}"), mentions("did you mean 10ms"));
    EXPECT_THAT(scenario_error("robots: [{name: a}, {name: b, at: [0.2, 0]}]"), mentions("inside robot 'b'"));
}

TEST(ScenarioFile, ExtendsMergesMappingsAndNamedItems) {
    const Scratch scratch;
    scratch.write("base/robot.yaml", "extends: pioneer\nsensors: [{name: scan, remove: true}]");
    const std::string base = scratch.write("base/base.yaml", R"(
world:
  objects:
    - {name: a, box: [1, 1, 1], at: [5, 0, 0], friction: {uniform: [0, 1]}}
    - {name: b, sphere: 1, at: [9, 0, 0]}
robots: [{name: r, model: robot.yaml, yaw: 1}]
physics: {step: 5ms}
task: survive
)");
    const Scenario scenario = load("extends: " + base + R"(
world:
  objects:
    - {name: a, at: [6, 0, 0], friction: {choice: [7]}}
    - {name: b, remove: true}
    - {name: c, sphere: 2, at: [20, 0, 0]}
robots: [{name: r, at: [1, 2]}]
physics: {engine: kinematic}
task: {reach: {goal: [1, 1]}}
)");
    ASSERT_EQ(scenario.world.objects.size(), 2U);
    EXPECT_EQ(scenario.world.objects[0].geom.pose.position.x(), 6);
    EXPECT_EQ(scenario.world.objects[0].surface.friction, 7);
    EXPECT_EQ(scenario.world.objects[1].name, "c");
    EXPECT_EQ(scenario.step, 0.005);
    EXPECT_EQ(scenario.engine.text, "kinematic");
    EXPECT_DOUBLE_EQ(scenario.robots[0].start.yaw(), 1);
    EXPECT_EQ(scenario.robots[0].description.sensors->size(), 17U);  // 16 sonars and the encoders
    EXPECT_EQ(scenario.robots[0].task.children.size(), 1U);
}

TEST(ScenarioFile, AnExtendingFileCanRemoveFromARobotsModel) {
    const Episode episode(
        load("extends: parking\nrobots: [{name: baja, sensors: [{name: rear, remove: true}], drive: {max_accel: "
             "{remove: true}}}]"));
    EXPECT_EQ(episode.describe(0).sensors.size(), 6U);  // four sonars, encoders, odometry
    EXPECT_NE(episode.describe(0).drive.max_accel, 3);
    EXPECT_THAT(scenario_error("extends: parking\nrobots: [{name: baja, sensors: [{name: raer, remove: true}]}]"),
                mentions("test.yaml:2", "did you mean rear"));
}

TEST(ScenarioFile, ARobotCanBeExtendedByItsDefaultName) {
    const Scratch scratch;
    const Scenario scenario = load("extends: " + scratch.write("a.yaml", "robots: [{model: pioneer}]") +
                                   "\nrobots: [{name: pioneer, at: [2, 0]}]");
    ASSERT_EQ(scenario.robots.size(), 1U);
    EXPECT_EQ(scenario.robots[0].start.position.x(), 2);
}

TEST(ScenarioFile, AnotherKindReplacesAndDoesNotBlend) {
    const Episode episode(
        load("robots: [{model: minibaja, drive: {type: differential, track: 1, wheel_radius: 0.3},"
             " body: [{name: cage, sphere: 0.2}], sensors: [{name: rear, type: infrared}]}]"));
    EXPECT_EQ(episode.describe(0).drive.wheel_count, 2U);
    EXPECT_EQ(episode.describe(0).links[0].shapes[1].shape.kind, Shape::Kind::sphere);
    EXPECT_EQ(episode.describe(0).sensors[1].kind, "infrared");
}

TEST(ScenarioFile, NoOverrideOrSlipIsIgnoredInSilence) {
    EXPECT_THAT(scenario_error("extends: parking", {.values = typed({"let.askwe=0"})}), mentions("did you mean askew"));
    EXPECT_THAT(scenario_error("extends: parking", {.values = typed({"extends=office"})}),
                mentions("write it in the file"));
    EXPECT_THAT(scenario_error("extends: parking", {.values = typed({"task.park.time_limt=5"})}),
                mentions("did you mean time_limit"));
    EXPECT_THAT(scenario_error("robots: [{yaw: 90}]"), mentions("90deg"));
    EXPECT_THAT(scenario_error("robots: [{yaw: {uniform: [-3, 3deg]}}]"), mentions("-3deg"));
    const Scenario numbered = load("robots: [{name: 1}, {name: 0, at: [3, 0]}]", 1, {.params = typed({"speed=1"})});
    EXPECT_NE(numbered.robots[0].controller.params.find("speed"), nullptr);
}

TEST(ScenarioFile, APartWithoutAMassStillWeighs) {
    const Episode episode(
        load("robots: [{drive: {type: differential, track: 0.4, wheel_radius: 0.1}, body: "
             "[{box: [0.4, 0.25, 0.1], at: [0, 0, 0.1]}, {sphere: 0.01, at: [0, 0, 0.5], mass: 100g}]}]"));
    EXPECT_NEAR(episode.describe(0).mass, 4.1, 1e-9);
}

TEST(ScenarioFile, AnExtendsCycleIsRefused) {
    const Scratch scratch;
    scratch.write("b.yaml", "extends: a.yaml");
    EXPECT_THAT(scenario_error("extends: " + scratch.write("a.yaml", "extends: b.yaml")),
                mentions("b.yaml:1", "cycle"));
}

TEST(ScenarioFile, OverridesReachIntoModelsByNameOrIndex) {
    const std::string yaml = "robots: [{name: baja, model: minibaja}, {name: two, at: [9, 0]}]";
    const Episode episode(load(yaml, 1,
                               {.robots = {Replacement("minibaja", "two")},
                                .values = typed({"robots.baja.sensors.rear.pitch=15deg", "robots.1.drive.max_speed=2",
                                                 "robots.0.at=[1, 2]", "robots.two.sensors.front.remove=true"})}));
    EXPECT_NEAR(episode.describe(0).sensors[1].pose.pitch(), 0.261799, 1e-6);
    EXPECT_EQ(episode.scenario().robots[0].start.position.y(), 2);
    EXPECT_EQ(episode.describe(1).drive.type, "ackermann");
    EXPECT_EQ(episode.describe(1).drive.max_speed, 2);
    EXPECT_EQ(episode.describe(1).sensors[0].name, "rear");

    EXPECT_THAT(scenario_error(yaml, {.values = typed({"robots.baja.sensors.raer.yaw=0"})}),
                mentions("--set", "did you mean rear"));
    EXPECT_THAT(scenario_error(yaml, {.values = typed({"physics.stepp=1ms"})}), mentions("--set", "did you mean step"));
    EXPECT_THAT(error_of([] { typed({"duration"}); }), mentions("KEY=VALUE"));
}

TEST(ScenarioFile, ARowLeavesItsGapsBetweenTheObjects) {
    const Scenario scenario = load(R"(
robots: []
world:
  objects:
    - at: [10, 0]
      yaw: 90deg
      row:
        - {box: [4, 1, 1]}
        - {box: [1, 2, 1], yaw: 90deg, gap: 3, at: [0, 0.5]}
)");
    EXPECT_TRUE(scenario.world.objects[0].geom.pose.position.isApprox(Vec3(10, 2, 0)));
    EXPECT_TRUE(scenario.world.objects[1].geom.pose.position.isApprox(Vec3(9.5, 8, 0)));
}

TEST(ScenarioFile, FiftyRobotsTakeOneItem) {
    const Episode episode(load("robots: [{name: bot, repeat: 50, at: [$index % 10, floor($index / 10)]}]"));
    ASSERT_EQ(episode.robot_count(), 50U);
    EXPECT_EQ(episode.describe(49).name, "bot_49");
    EXPECT_TRUE(episode.snapshot().robots[49].links[0].position.isApprox(Vec3(9, 4, 0)));
}

}  // namespace
}  // namespace simrob::host::test

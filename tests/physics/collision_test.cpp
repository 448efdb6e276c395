// Robots against walls, objects and each other.
#include <fmt/format.h>

#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

class Collision : public testing::TestWithParam<const char*> {
protected:
    static Overrides engine() { return {.values = typed({fmt::format("physics.engine={}", GetParam())})}; }
};

INSTANTIATE_TEST_SUITE_P(Engines, Collision, testing::Values("ode", "kinematic"),
                         [](const auto& test) { return std::string(test.param); });

TEST_P(Collision, EveryKindOfObstacleStopsARobotAndCountsOnce) {
    const Scratch scratch;
    const std::string sheet = scratch.write("sheet.obj", grid_mesh({2, -1, 0}, {0, 0.1, 0}, {0, 0, 0.1}, 20, 10));
    for (const std::string& obstacle :
         {std::string("box: [0.2, 10, 2], at: [2.1, 0, 1]"), std::string("sphere: 0.15, at: [2.15, 0, 0.15]"),
          std::string("cylinder: {radius: 0.1, height: 1}, at: [2.1, 0, 0.5]"), "mesh: " + sheet}) {
        Track track("robots: [{model: pioneer}]\nworld: {objects: [{" + obstacle + "}]}", 1, engine());
        EXPECT_NEAR(track.turn(0.5, 0).run(6).pose().position.x(), 2 - 0.18, 0.005) << obstacle;
        EXPECT_EQ(track.robot().contacts, 1) << obstacle;
        EXPECT_LT(track.turn(-0.5, 0).run(2).pose().position.x(), 1.1) << "it can back away";
        EXPECT_EQ(track.turn(0.5, 0).run(4).robot().contacts, 2) << obstacle;
    }
}

TEST_P(Collision, TheBuggyDoesNotTunnelAtFullSpeed) {
    Track track("robots: [{model: minibaja}]\nworld: {objects: [{box: [0.01, 10, 2], at: [20, 0, 1]}]}", 1, engine());
    EXPECT_NEAR(track.steer(5, 0).run(8).pose().position.x(), 20 - 1.95, 0.06);
}

TEST_P(Collision, RobotsSeeAndHitEachOther) {
    Track track("robots: [{name: a, model: pioneer}, {name: b, model: minibaja, at: [3, 0]}]", 1,
                {.values = typed({to_text(engine().values[0]), "robots.a.body.chassis.box=[0.44, 0.3, 0.25]",
                                  "robots.a.body.chassis.at=[-0.04, 0, 0.175]"})});
    EXPECT_NEAR(track.value("scan", 90), 3 - 0.35 - 0.06, 1e-6);
    EXPECT_NEAR(track.reading("rear", 1).values[0], std::hypot(3 - 0.35 - 0.18, 0.42 - 0.3), 1e-6);
    track.turn(0.5, 0).run(8);
    EXPECT_NEAR(track.pose().position.x(), 3 - 0.35 - 0.18, 0.03);  // it rears a little as it pushes
    EXPECT_EQ(track.robot(0).contacts, 1);
    EXPECT_EQ(track.robot(1).contacts, 1);
}

TEST_P(Collision, AnObstacleCyclesAlongItsPathAndIsSensed) {
    Track track(R"(
robots: [{model: pioneer, at: [0, 0]}]
world: {objects: [{box: [1, 1, 1], path: {points: [[3, 0, 0.5], [7, 0, 0.5], [7, 3, 0.5]], speed: 2}}]}
)",
                1, engine());
    EXPECT_NEAR(track.run(1).value("scan", 90), 5 - 0.5 - 0.06, 1e-6);
    EXPECT_TRUE(track.run(2).episode.snapshot().objects[0].position.isApprox(Vec3(7, 2, 0.5)));
    EXPECT_TRUE(track.run(600).episode.snapshot().objects[0].position.isApprox(Vec3(7, 2, 0.5), 1e-9));
}

TEST_P(Collision, AMovingObstacleThatStrikesARobotIsAContact) {
    Track track(
        "robots: [{}]\nworld: {objects: [{box: [1, 1, 1], path: {points: [[2, 0, 0.5], [0.2, 0, 0.5]], speed: 0.5}}]}",
        1, engine());
    EXPECT_EQ(track.run(2.5).robot().contacts, 0);
    EXPECT_EQ(track.run(1.1).robot().contacts, 1);
    EXPECT_NEAR(track.pose().position.x(), GetParam() == std::string("ode") ? -0.48 : 0, 0.02);
}

TEST_P(Collision, ADoorDoesNotPassThroughACrate) {
    Track track(R"(
robots: []
world:
  objects:
    - {box: [6, 0.05, 2], path: {points: [[0, -1, 1], [0, 2, 1]], speed: 0.5}}
    - {box: [0.2, 0.2, 0.2], at: [0, 0, 0.1], mass: 0.1}
    - {box: [8, 0.02, 2], at: [0, 1.01, 1]})",
                1, {.values = typed({std::string("physics.engine=") + GetParam()})});
    const std::vector<Pose> objects = track.run(5.5).episode.snapshot().objects;
    EXPECT_NEAR(objects[0].position.y() + 0.025 + 0.1, objects[1].position.y(), 2e-3);
}

TEST_P(Collision, ADoorStallsAgainstARobotAndGoesOnOnceItHasLeft) {
    Track track(R"(
world: {objects: [{name: leaf, box: [1, 0.1, 2], at: [0, -1, 1]}, {box: [4, 0.1, 2], at: [0, 0.5, 1]}]}
smart_objects: [{name: door, at: [0, 0, 2], states: [{name: a, next: {after: 1, to: b}}, {name: b, moves: {leaf: [0, 1.8]}}]}]
robots: [{}]
)",
                1, engine());
    const auto leaf = [&] { return track.episode.snapshot().objects[0].position.y(); };
    const bool is_pushed = GetParam() == std::string("ode");
    EXPECT_NEAR(track.run(6).pose().position.y(), is_pushed ? 0.45 - 0.19 : 0, 0.005);
    EXPECT_NEAR(leaf(), track.pose().position.y() - 0.19 - 0.05, 0.005);
    track.episode.carry(0, {{3, -3, 0}});
    const double stalled_at = leaf();
    EXPECT_NEAR(track.run(0.2).episode.snapshot().objects[0].position.y(), stalled_at + 0.2, 0.011);
    EXPECT_NEAR(track.run(2).episode.snapshot().objects[0].position.y(), 0.8, 1e-9);
}

TEST_P(Collision, NoStepIsLongEnoughToPassAThinWall) {
    const Scratch scratch;
    const std::string sheet = scratch.write("sheet.obj", grid_mesh({20, -1, 0}, {0, 2, 0}, {0, 0, 1}, 1, 1));
    Track track("robots: [{model: kit_car, drive: {max_speed: 8}}]\nworld: {objects: [{mesh: " + sheet + "}]}", 1,
                {.values = typed({to_text(engine().values[0]), "physics.step=0.05"})});
    EXPECT_THAT(track.turn(8, 0).run(8).pose().position.x(), testing::AllOf(testing::Gt(19), testing::Lt(20)));
}

TEST(Pushing, ALightObjectIsPushedAndAHeavyOneIsNot) {
    for (const char* shape : {"box: [0.4, 0.4, 0.4]", "cylinder: {radius: 0.2, height: 0.4}"}) {
        const auto object_after = [&](double mass) {
            Track track(
                fmt::format("robots: [{{}}]\nworld: {{objects: [{{{}, at: [1, 0, 0.2], mass: {}}}]}}", shape, mass));
            return track.turn(0.3, 0).run(5).episode.snapshot().objects[0].position;
        };
        EXPECT_LT((object_after(2) - Vec3(1.48 + 0.18 + 0.2, 0, 0.2)).norm(), 0.04) << shape;
        EXPECT_LT((object_after(200) - Vec3(1, 0, 0.2)).norm(), 0.002) << shape;
    }
}

TEST(Pushing, ObjectsFallStackAndRest) {
    Track track(R"(
robots: []
world:
  objects:
    - {box: [0.4, 0.4, 0.4], at: [0, 0, 0.5], mass: 2}
    - {box: [0.2, 0.2, 0.2], at: [0, 0, 1], mass: 1}
    - {sphere: 0.1, at: [2, 0, 1], mass: 1}
)");
    const std::vector<Pose> objects = track.run(60).episode.snapshot().objects;
    EXPECT_LT((objects[0].position - Vec3(0, 0, 0.2)).norm(), 0.002);
    EXPECT_LT((objects[1].position - Vec3(0, 0, 0.5)).norm(), 0.002);
    EXPECT_LT((objects[2].position - Vec3(2, 0, 0.1)).norm(), 0.002);
}

TEST(Pushing, ARobotSlidesAlongAWallOfManyPieces) {
    Track track(R"(
robots: [{model: minibaja, yaw: -5deg}]
world: {objects: [{at: [0, -1.5, 0.5], row: [{box: [0.5, 1, 1], repeat: 60}]}]}
)");
    EXPECT_NEAR(track.steer(1, -2 * degree).run(20).pose().position.x(), 19.6, 0.4);
    EXPECT_NEAR(track.pose().position.y(), -0.3, 0.03);
}

}  // namespace
}  // namespace simrob::host::test

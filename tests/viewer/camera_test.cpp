#include <gtest/gtest.h>

#include "apps/viewer/presenter.hpp"
#include "fake_source.hpp"
#include "tools/cameras/camera_rig.hpp"

namespace simrob::host::viewer {
namespace {

const Subject buggy{{}, Bounds(Vec3(-0.35, -0.7, 0), Vec3(1.95, 0.7, 1.4))};
const Subject indoor_robot{{}, Bounds(Vec3(-0.25, -0.2, 0), Vec3(0.25, 0.2, 0.3))};
const SceneQueries open_ground{World{}};

SceneQueries with_box(const Vec3& size, const Vec3& centre) {
    return SceneQueries(World{.objects = {{.geom = {{centre}, Shape::box(size)}}}});
}

TEST(SceneQueries, MeasuresTheWayToTheFirstSurface) {
    const SceneQueries wall = with_box({2, 2, 2}, {4, 0, 0});
    EXPECT_NEAR(wall.free_fraction({0, 0.2, 0.3}, {10, 0.2, 0.3}), 0.3, 1e-12);
    EXPECT_NEAR(wall.free_fraction({10, 0.2, 0.3}, {0, 0.2, 0.3}), 0.5, 1e-12);
    EXPECT_EQ(wall.free_fraction({0, 0, 0}, {2.9, 0, 0}), 1);
    EXPECT_EQ(wall.free_fraction({0, 0, 0}, {10, 4, 0}), 1);
    EXPECT_NEAR(wall.free_fraction({4, 0, 0}, {8, 0, 0}), 0.25, 1e-12) << "from inside";
    EXPECT_EQ(wall.free_fraction({4, 0, 0}, {4.5, 0, 0}), 1);
}

TEST(SceneQueries, FollowsAMeshThatIsMovedResizedOrMadeGlass) {
    const Mesh sail{.parts = {{.vertices = {{{1, -1, -1}}, {{1, 1, -1}}, {{1, 0, 1}}}, .triangles = {{0, 1, 2}}}},
                    .materials = {{}},
                    .bounds = Bounds(Vec3(1, -1, -1), Vec3(1, 1, 1))};
    World world{.objects = {{.geom = {.mesh = std::make_shared<const Mesh>(sail)}}}};
    SceneQueries queries(world);
    EXPECT_NEAR(queries.free_fraction({0, 0, 0}, {10, 0, 0}), 0.1, 1e-12);
    EXPECT_EQ(queries.free_fraction({0, 0.8, 0.8}, {10, 0.8, 0.8}), 1);

    world.objects[0].geom.pose.position.x() = 2;
    world.objects[0].geom.mesh_scale = {3, 10, 10};
    queries.follow(world);
    EXPECT_NEAR(queries.free_fraction({0, 0.8, 0.8}, {10, 0.8, 0.8}), 0.5, 1e-12);

    world.objects[0].surface.glass = true;
    queries.follow(world);
    EXPECT_EQ(queries.free_fraction({0, 0, 0}, {10, 0, 0}), 1);
}

TEST(CameraRig, FollowsFromBehindLeftAndAboveWhicheverWayTheRobotFaces) {
    const Subject turned{{{10, 20, 0}, rotation_from(2)}, buggy.extent};
    const Vec3 eye = turned.pose.to_local(CameraRig(open_ground, turned).view().eye());
    EXPECT_LT(eye.x(), -2);
    EXPECT_GT(eye.y(), 2);
    EXPECT_GT(eye.z(), 1.9);  // over a parked van
}

TEST(CameraRig, EveryRobotFillsAFairShareOfThePicture) {
    for (const double size : {0.07, 0.5, 2.3, 12.0}) {
        const CameraRig rig(open_ground, Subject{{}, Bounds(Vec3::Zero(), Vec3::Constant(size))});
        const double share = size / View::height_at(rig.view().distance);
        EXPECT_GT(share, 0.1) << size;
        EXPECT_LT(share, 0.6) << size;
    }
}

TEST(CameraRig, RisesToSeeOverAWall) {
    const SceneQueries wall = with_box({20, 0.1, 2.4}, {0, 0.65, 1.2});
    const View view = CameraRig(wall, indoor_robot).view();
    const Vec3 sight = view.eye() - view.target;
    EXPECT_GT(view.target.z() + sight.z() * 0.6 / sight.y(), 2.4);
}

TEST(CameraRig, StaysUnderARoof) {
    const SceneQueries roof = with_box({50, 50, 0.2}, {0, 0, 2.1});
    EXPECT_LT(CameraRig(roof, indoor_robot).view().eye().z(), 2);
}

TEST(CameraRig, IgnoresALampPost) {
    const View clear = CameraRig(open_ground, buggy).view();
    const SceneQueries post = with_box({0.15, 0.15, 10}, (clear.eye() + clear.target) / 2);
    EXPECT_EQ(CameraRig(post, buggy).view().elevation, clear.elevation);
}

TEST(CameraRig, KeepsUpWithTravelButEasesIntoATurn) {
    CameraRig rig(open_ground, buggy);
    const View start = rig.view();
    rig.update({{{100, 0, 0}}, buggy.extent}, 0.01);
    EXPECT_TRUE(rig.view().target.isApprox(start.target + Vec3(100, 0, 0)));

    const Subject turned{{{100, 0, 0}, rotation_from(1)}, buggy.extent};
    EXPECT_TRUE(rig.update(turned, 0.02));
    EXPECT_LT(rig.view().heading - start.heading, 0.05);
    rig.update(turned, 60);
    EXPECT_NEAR(rig.view().heading - start.heading, 1, 1e-6);
    EXPECT_FALSE(rig.update(turned, 0.02));
}

TEST(CameraRig, KeepsTheUsersAdjustmentsUntilToldToFollowAgain) {
    CameraRig rig(open_ground, buggy);
    const View start = rig.view();
    rig.turn({0.5, 10});
    rig.zoom(1);
    rig.update(buggy, 60);
    EXPECT_NEAR(rig.view().heading, start.heading - pi / 2, 1e-9);
    EXPECT_NEAR(rig.view().elevation, 89 * degree, 1e-9);
    EXPECT_NEAR(rig.view().distance, 0.85 * start.distance, 1e-9);

    rig.set_mode(CameraMode::follow);
    rig.update(buggy, 60);
    EXPECT_TRUE(rig.view().eye().isApprox(start.eye(), 1e-6));
}

TEST(CameraRig, PanningDragsTheSceneAndLeavesTheRobot) {
    CameraRig rig(open_ground, buggy);
    const View start = rig.view();
    rig.pan({0.5, 0});
    rig.update(buggy, 60);
    const Vec3 old_target = Pose{rig.view().eye(), rig.view().rotation()}.to_local(start.target);
    EXPECT_NEAR(-old_target.y() / old_target.x(), std::tan(View::field_of_view / 2), 1e-9);
}

TEST(Presenter, TabGoesRoundTheRobots) {
    FakeSource source;
    source.starts = {{0, 0, 0}, {30, 0, 0}};
    Presenter presenter(source);
    for (const double expected_x : {30, 0}) {
        presenter.obey(Action::next_robot);
        presenter.update(60, [] { return true; });
        EXPECT_NEAR(presenter.view().target.x(), expected_x, 1e-6);
    }
}

TEST(Presenter, OrbitsTheWorldWhenThereAreNoRobots) {
    FakeSource source;
    source.starts.clear();
    source.add({{{5, 6, 1}}, Shape::sphere(1)});
    Presenter presenter(source);
    presenter.obey(Action::next_robot);
    presenter.obey(Action::follow);
    presenter.update(1, [] { return true; });
    EXPECT_EQ(presenter.view_model.camera().mode(), CameraMode::orbit);
    EXPECT_TRUE(presenter.view().target.isApprox(Vec3(5, 6, 1)));
}

}  // namespace
}  // namespace simrob::host::viewer

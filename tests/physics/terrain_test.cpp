// Vehicles on meshes, slopes and kerbs.
#include <fmt/format.h>

#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

Command straight_on(const Track& track, double speed) {
    return {.form = track.episode.describe(0).drive.forms.front(), .speed = speed};
}

TEST(Terrain, WheelsNeitherSinkNorHopOnMeshSeams) {
    const Scratch scratch;
    const std::string floor = scratch.write("floor.obj", grid_mesh({-2, -3, 0}, {0.25, 0, 0}, {0, 0.25, 0}, 80, 32));
    for (const char* model : {"minibaja", "pioneer"}) {
        for (const auto& [speed, seconds] : {std::pair{0.03, 25.0}, {3.0, 4.0}}) {
            const std::string robot = fmt::format(
                "robots: [{{model: {}, yaw: 7deg, drive: {{max_speed: 3}}, sensors: []}}]\ncontrol_rate: 100\n", model);
            Track on_mesh(robot + fmt::format("world: {{ground: false, objects: [{{mesh: {}}}]}}", floor));
            Track on_plane(robot);
            on_mesh.episode.command(0, straight_on(on_mesh, speed));
            on_plane.episode.command(0, straight_on(on_plane, speed));
            double worst = 0;
            on_mesh.run(seconds, [&] {
                worst = std::max(worst, std::abs(on_mesh.robot().links[1].position.z() -
                                                 on_plane.run(0.01).robot().links[1].position.z()));
            });
            EXPECT_LT(worst, 1e-5) << model << " at " << speed;
            EXPECT_GT(on_mesh.robot().distance, 0.75 * speed * seconds);
            EXPECT_EQ(on_mesh.robot().contacts, 0);
        }
    }
}

TEST(Terrain, AStoppedRobotDoesNotCreep) {
    for (const char* model : {"minibaja", "pioneer"}) {
        for (const auto& [slope, yaw] : {std::pair{0, 0}, {10, 0}, {10, 60}}) {
            Track track(
                fmt::format("robots: [{{model: {}, yaw: {}deg, sensors: []}}]\n"
                            "world: {{ground: false, objects: [{{box: [20, 20, 0.2], pitch: {}deg}}]}}\nnoise: true",
                            model, yaw, slope));
            const Pose start = track.pose();
            const Pose end = track.run(600).pose();
            EXPECT_LT((end.position - start.position).norm(), 1e-3) << model << " on " << slope << ", " << yaw;
            EXPECT_LT(Eigen::AngleAxisd(end.rotation * start.rotation.transpose()).angle(), 0.05 * degree);
            EXPECT_NEAR(std::acos(end.rotation(2, 2)) / degree, slope, 1.5);
        }
    }
}

TEST(Terrain, AStoppedRobotSlidesWhereFrictionCannotHoldIt) {
    Track track(
        "robots: [{model: minibaja}]\nworld: {ground: false, objects: [{box: [40, 9, 0.2], pitch: 10deg, friction: "
        "0.1}]}");
    EXPECT_NEAR(track.run(2).robot().speed, 2 * 9.81 * (0.17365 - 0.1 * 0.98481), 0.05);
}

TEST(Terrain, BothRobotsDriveUpARampWithoutContact) {
    for (const char* model : {"minibaja", "pioneer"}) {
        Track track(fmt::format(
            "robots: [{{model: {}}}]\nworld: {{objects: [{{box: [30, 9, 0.2], at: [3, 0, -0.10154], pitch: -10deg}}]}}",
            model));
        track.episode.command(0, straight_on(track, 0.8));
        const Pose pose = track.run(10).pose();
        EXPECT_NEAR(pose.position.x(), 7.7, 0.25) << model;
        EXPECT_NEAR(pose.position.z(), (pose.position.x() - 3) * 0.17633, 0.02) << model;
        EXPECT_EQ(track.robot().contacts, 0) << model;
    }
}

const std::string pavement = "\nworld: {objects: [{box: [10, 10, 0.15], at: [9, 0, 0.075]}]}";

TEST(Terrain, TheBuggyClimbsAKerbWhichIsAContactAndDropsOffWhichIsNone) {
    for (const double speed : {0.3, 1.0, 3.0}) {
        Track track("robots: [{model: minibaja}]" + pavement);
        track.steer(speed, 0).run(9.5 / speed);
        EXPECT_NEAR(track.pose().position.z(), 0.15, 0.01) << speed;
        const int contacts = track.robot().contacts;
        EXPECT_THAT(contacts, testing::AnyOf(1, 2)) << speed;
        EXPECT_NEAR(track.run(12 / speed).pose().position.z(), 0, 0.01) << speed;
        EXPECT_EQ(track.robot().contacts, contacts) << speed;
    }
}

TEST(Terrain, AKerbStopsASmallRobotAndAnyKinematicOne) {
    Track pioneer("robots: [{model: pioneer}]" + pavement);
    EXPECT_NEAR(pioneer.turn(1.2, 0).run(8).pose().position.x(), 4 - 0.18, 0.01);

    // The tyre meets the edge sqrt(0.28^2 - 0.13^2) = 0.248 m ahead of its hub.
    Track buggy("robots: [{model: minibaja}]\nphysics: {engine: kinematic}" + pavement);
    EXPECT_NEAR(buggy.steer(1, 0).run(8).pose().position.x(), 4 - 1.6 - 0.248, 0.005);
    EXPECT_EQ(buggy.robot().contacts, 1);
}

TEST(Terrain, ATyreTouchesAKerbOnlyWithItsOwnWidth) {
    const auto contacts_at = [](double y) {
        Track track(fmt::format("robots: [{{model: minibaja, at: [0, {}]}}]", y) + pavement);
        return track.steer(1, 0).run(8).robot().contacts;
    };
    EXPECT_EQ(contacts_at(5 + 0.7 + 0.005), 0);
    EXPECT_GE(contacts_at(5 + 0.7 - 0.05), 1);
}

TEST(Terrain, ARobotStartsOnTheSurfaceUnlessGivenAHeight) {
    EXPECT_NEAR(Track("robots: [{at: [9, 0]}]" + pavement).pose().position.z(), 0.15, 1e-9);
    EXPECT_NEAR(
        Track("robots: [{}]\nworld: {ground: false, objects: [{box: [5, 5, 0.2], at: [0, 0, 9]}]}").pose().position.z(),
        9.1, 1e-9);
    EXPECT_EQ(Track("robots: [{at: [0, 0, 2]}]\nphysics: {engine: kinematic}").pose().position.z(), 0);
    Track dropped("robots: [{at: [0, 0, 2]}]");
    EXPECT_NEAR(dropped.run(0.5).pose().position.z(), 2 - 9.81 * 0.25 / 2, 0.03);
    EXPECT_NEAR(dropped.run(3).pose().position.z(), 0, 1e-3);
}

}  // namespace
}  // namespace simrob::host::test

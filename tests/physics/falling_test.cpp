// Things that fall, slide, roll and rest. tests/generated tries the same on many more.
#include <fmt/format.h>

#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

std::string loose(const std::string& objects) {
    return "robots: []\nworld: {objects: [" + objects + "]}";
}

Vec3 place_of(const Track& track, std::size_t object = 0) {
    return track.episode.snapshot().objects.at(object).position;
}

TEST(Falling, APuckThatDrivesOffATableLands) {
    Track track("robots: [{model: puck, at: [0.3, 0, 1.21]}]\nworld: {objects: [{box: [1, 1, 1.2], at: [0, 0, 0.6]}]}");
    const Pose pose = track.turn(0.12, 0).run(5).pose();
    EXPECT_NEAR(pose.to_parent({0, 0, 0.0265}).z(), 0.03, 0.0075) << "the middle of its shell, whichever way up it is";
}

TEST(Falling, ADroppedRobotRestsOnTheFloor) {
    for (const char* model : {"puck", "kit_car", "uno_car", "pioneer", "jackal", "minibaja"}) {
        for (const double height : {0.5, 2.0}) {
            Track track(fmt::format("robots: [{{model: {}, at: [0, 0, {}]}}]", model, height));
            const Pose pose = track.run(4).pose();
            EXPECT_NEAR(pose.position.z(), 0, 1e-4) << model << " from " << height;
            EXPECT_GT(pose.rotation(2, 2), 0.9999) << model << " from " << height;
        }
    }
}

TEST(Falling, TheSmallestBodyLandsOnTheGroundABoxAndASheet) {
    const Scratch scratch;
    const std::string sheet = scratch.write("sheet.obj", grid_mesh({-1, -1, 1}, {2, 0, 0}, {0, 2, 0}, 1, 1));
    for (const auto& [floor, level] : {std::pair{std::string(), 0},
                                       {", {box: [2, 2, 0.002], at: [0, 0, 0.999]}", 1},
                                       {", {mesh: " + sheet + "}", 1}}) {
        for (const char* shape :
             {"box: [0.01, 0.01, 0.01]", "sphere: 0.005", "cylinder: {radius: 0.005, height: 0.01}"}) {
            Track track(loose(fmt::format("{{{}, at: [0, 0, 11], mass: 5g}}{}", shape, floor)));
            EXPECT_LT((place_of(track.run(3)) - Vec3(0, 0, level + 0.005)).norm(), 1e-4) << shape << floor;
        }
    }
}

TEST(Falling, WhatStartsInsideTheGroundOrABoxComesOutOnTop) {
    Track track(
        loose("{box: [0.4, 0.4, 0.4], at: [0, 0], mass: 1}, {sphere: 0.1, at: [5, 0, 0.8], mass: 1}, "
              "{box: [2, 2, 1], at: [5, 0, 0.5]}"));
    EXPECT_NEAR(place_of(track.run(4)).z(), 0.2, 1e-4);
    EXPECT_NEAR(place_of(track, 1).z(), 1.1, 1e-4);
}

TEST(Falling, ACrateThatSlidesAcrossASlopeCurvesDownhill) {
    constexpr double slope = 15 * degree;
    constexpr double friction = 0.4;
    const Pose ramp{{0, 0, 5}, rotation_from(0, slope)};  // it falls towards +x
    const Vec3 start = ramp.to_parent({0, 0, 0.15});
    for (const double speed : {1.0, 3.0}) {
        Track track(
            loose(fmt::format("{{box: [0.4, 0.4, 0.1], at: [{}, 0, {}], pitch: 15deg, mass: 2}}, "
                              "{{box: [10, 10, 0.2], at: [0, 0, 5], pitch: 15deg}}",
                              start.x(), start.z())));
        State thrown = track.episode.state();
        thrown.world.objects.front().motion.linear = {0, speed, 0};
        track.episode.restore(thrown);

        // A point mass under Coulomb's law, in steps of 10 microseconds.
        Vec2 place = Vec2::Zero();
        for (Vec2 velocity(0, speed); velocity.norm() > 1e-3; place += 1e-5 * velocity) {
            velocity +=
                1e-5 * gravity * (Vec2(std::sin(slope), 0) - friction * std::cos(slope) * velocity.normalized());
        }
        const Vec3 end = ramp.to_local(place_of(track.run(3)));
        EXPECT_NEAR(end.x(), place.x(), 0.02 * place.x() + 0.005) << speed;
        EXPECT_NEAR(end.y(), place.y(), 0.02 * place.y() + 0.005) << speed;
    }
}

TEST(Falling, ABallGoesOverAnEdgeWithoutSinkingIntoIt) {
    for (const char* shape : {"box: [0.4, 0.4, 0.4]", "cylinder: {radius: 0.2, height: 0.4}"}) {
        for (const char* mass : {"", ", mass: 50"}) {
            Track track(loose(
                fmt::format("{{sphere: 0.1, at: [0, 0.2003, 0.5], mass: 1}}, {{{}, at: [0, 0, 0.2]{}}}", shape, mass)));
            track.run(2, [&] { EXPECT_GT((place_of(track) - Vec3(0, 0.2, 0.4)).norm(), 0.1 - 2e-4) << shape << mass; });
        }
    }
}

TEST(Resting, ADrumOnItsSideStaysWhereItIs) {
    for (const char* turn : {"roll: 90deg", "pitch: 90deg", "roll: 90deg, yaw: 17deg"}) {
        Track track(
            loose(fmt::format("{{cylinder: {{radius: 0.2, height: 0.3}}, at: [0, 3, 0.2], {}, mass: 1}}", turn)));
        EXPECT_LT((place_of(track.run(30)) - Vec3(0, 3, 0.2)).norm(), 5e-5) << turn;
    }
}

TEST(Resting, AHeavyThingDoesNotPressALightOneThroughTheFloor) {
    Track track(
        loose("{box: [0.02, 0.02, 0.01], at: [0, 0, 0.005], mass: 5g}, "
              "{box: [0.2, 0.2, 0.2], at: [0, 0, 0.11], mass: 60}"));
    EXPECT_NEAR(place_of(track.run(2)).z(), 0.005, 1e-4);
    EXPECT_NEAR(place_of(track, 1).z(), 0.11, 1e-4);
}

TEST(Resting, AWallOfBricksStands) {
    Track track(
        loose("{repeat: 25, box: [0.2, 0.4, 0.2], mass: 2, "
              "at: [0, 0.4 * ($index % 5) + 0.1 * (floor($index / 5) % 2), 0.1 + 0.2 * floor($index / 5)]}"));
    EXPECT_LT((place_of(track.run(20), 24) - Vec3(0, 1.6, 0.9)).norm(), 1e-3);
}

/// How far a thing goes in a second, from rest on a slope that falls towards a heading.
double way_down(const std::string& keys, double slope, double heading) {
    const Vec3 start = rotation_from(heading, slope).col(2) * 0.2;
    Track track(
        fmt::format("robots: []\nworld: {{ground: false, objects: [{{{0}, at: [{1}, {2}, {3}], yaw: {4}, pitch: {5}, "
                    "mass: 1}}, {{box: [20, 20, 0.2], yaw: {4}, pitch: {5}}}]}}",
                    keys, start.x(), start.y(), start.z(), heading, slope));
    return (place_of(track.run(1)) - start).norm();
}

TEST(Sliding, FrictionIsTheSameInEveryDirection) {
    const char* crate = "box: [0.3, 0.3, 0.2], friction: 0.4";
    for (const double heading : {0.0, 30 * degree, 45 * degree}) {
        EXPECT_LT(way_down(crate, 21 * degree, heading), 1e-4) << "it slides from 21.8 deg on";
        EXPECT_GT(way_down(crate, 23 * degree, heading), 0.1);
        EXPECT_NEAR(way_down(crate, 30 * degree, heading), 9.81 * (0.5 - 0.4 * 0.86603) / 2, 0.01);
    }
}

TEST(Rolling, ABallAndADrumGatherSpeedAsTheirInertiaAndRollingResistanceSay) {
    const double pull = 9.81 * (0.17365 - 0.01);
    EXPECT_NEAR(way_down("sphere: 0.1", 10 * degree, 0.3), pull / (1 + 2.0 / 5) / 2, 0.01);
    EXPECT_NEAR(way_down("cylinder: {radius: 0.1, height: 0.3}, roll: 90deg", 10 * degree, 0.3), pull / 1.5 / 2, 0.01);
}

}  // namespace
}  // namespace simrob::host::test

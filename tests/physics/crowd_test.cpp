// Many things at once: who is near whom, threads, jams and sleep.
#include <fmt/format.h>

#include "core/physics/neighbours.hpp"
#include "support/harness.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

constexpr double disc_radius = 0.15;

/// Round robots on a ring about the origin, which face it.
std::string ring_of(int count, double radius) {
    return fmt::format(R"(
robots:
  - name: disc
    repeat: {0}
    at: [{1} * cos($index * {2}), {1} * sin($index * {2})]
    yaw: $index * {2} + {3}
    drive: {{type: differential, track: 0.2, wheel_radius: 0.04, max_speed: 1}}
    body: [{{cylinder: {{radius: {4}, height: 0.1}}, at: [0, 0, 0.07], mass: 2}}]
    sensors: [{{name: scan, type: laser, at: [0, 0, 0.1], beams: 9, sigma: 0.01}}, {{name: ping, type: sonar, at: [0.16, 0, 0.1]}}]
)",
                       count, radius, 2 * pi / count, pi, disc_radius);
}

void drive_all(Track& track, double speed, double seconds) {
    for (std::size_t robot = 0; robot < track.episode.snapshot().robots.size(); ++robot) {
        track.episode.command(robot, {.form = Command::Form::turn, .speed = speed});
    }
    track.run(seconds);
}

TEST(Neighbours, AreThoseWhoseBoxesMeetAndGroupsKeepThemTogether) {
    const Scenario scenario = load(ring_of(20, 3));
    WorldState world_state(std::make_shared<Model>(scenario));
    Neighbours neighbours(world_state);
    check_property(50, [&] {
        for (Vehicle& vehicle : world_state.vehicles) {
            vehicle.pose = {any_point(1.2).cwiseProduct(Vec3(1, 1, 0.1)), rotation_from(any_real(-pi, pi))};
        }
        neighbours.find();
        std::vector<std::size_t> group_of(world_state.body_count(), world_state.body_count());
        for (std::size_t group = 0; group < neighbours.group_count(); ++group) {
            for (const std::size_t body : neighbours.group(group)) {
                RC_ASSERT(std::exchange(group_of[body], group) == world_state.body_count());
                RC_ASSERT(neighbours.of(body).empty() == (neighbours.group(group).size() == 1));
            }
        }
        for (std::size_t one = 0; one < world_state.body_count(); ++one) {
            std::vector<std::size_t> meeting;
            for (std::size_t other = 0; other < world_state.body_count(); ++other) {
                if (other == one || !world_state.body(one).bounds().intersects(world_state.body(other).bounds()))
                    continue;
                meeting.push_back(other);
                RC_ASSERT(group_of[one] == group_of[other]);
            }
            RC_ASSERT(std::ranges::equal(neighbours.of(one), meeting));
            RC_ASSERT(group_of[one] < neighbours.group_count());
        }
    });
}

class Crowd : public testing::TestWithParam<const char*> {
protected:
    static std::string physics(int threads) {
        return fmt::format("noise: true\nphysics: {{engine: {}, threads: {}}}\n", GetParam(), threads);
    }
};

INSTANTIATE_TEST_SUITE_P(Engines, Crowd, testing::Values("ode", "kinematic"),
                         [](const auto& test) { return std::string(test.param); });

TEST_P(Crowd, HasTheSameHashOnAnyNumberOfThreads) {
    const auto hash_on = [](int threads) {
        Track track(ring_of(9, 0.8) + physics(threads) +
                    "world: {objects: [{box: [0.1, 0.1, 0.1], at: [0, 0, 0.2], mass: 0.1}]}");
        drive_all(track, 0.4, 1.5);
        EXPECT_GT(track.robot().contacts, 0);
        return track.episode.hash();
    };
    const std::uint64_t alone = hash_on(1);
    EXPECT_EQ(hash_on(2), alone);
    EXPECT_EQ(hash_on(4), alone);
}

TEST_P(Crowd, StaysSolidAndOnTheGroundInAJam) {
    constexpr std::size_t count = 12;
    Track track(ring_of(count, 0.9) + physics(1));
    drive_all(track, 0.4, 3);
    for (std::size_t one = 0; one < count; ++one) {
        EXPECT_GT(track.robot(one).contacts, 0);
        EXPECT_NEAR(track.pose(one).position.z(), 0, 0.01);
        for (std::size_t other = 0; other < one; ++other) {
            EXPECT_GT((track.pose(one).position - track.pose(other).position).norm(), 2 * disc_radius - 0.003);
        }
    }
}

TEST_P(Crowd, LetsABlockedRobotGoOnOnceTheWayIsClear) {
    Track track(ring_of(2, 0.3) + fmt::format("physics: {{engine: {}}}\n", GetParam()));
    drive_all(track, 0.2, 2);
    EXPECT_NEAR(track.pose().position.x(), disc_radius, 0.01);
    track.episode.command(1, {.form = Command::Form::turn, .speed = -0.5});
    EXPECT_NEAR(track.run(2).pose().position.x(), disc_radius - 2 * 0.2, 0.04);
}

TEST_P(Crowd, LetsABlockedRobotBackAwayFromOneTouch) {
    Track track(ring_of(1, 1) + fmt::format("physics: {{engine: {}}}\n", GetParam()) +
                "world: {objects: [{box: [1, 1, 1], at: [0, 0, 0.5]}]}");
    drive_all(track, 0.2, 4);
    EXPECT_NEAR(track.pose().position.x(), 0.5 + disc_radius, 0.01);
    drive_all(track, -0.2, 2);
    EXPECT_NEAR(track.pose().position.x(), 0.5 + disc_radius + 2 * 0.2, 0.04);
    EXPECT_EQ(track.robot().contacts, 1);
}

TEST(Sleep, AStackAtRestStaysExactlyAsItIsUntilARobotPushesIt) {
    Track track(R"(
robots: [{model: pioneer, sensors: []}]
world: {objects: [{repeat: 2, box: [0.3, 0.3, 0.3], at: [1, 0, 0.16 + 0.31 * $index], mass: 0.5}]})");
    const auto top = [&] { return Vec3(track.episode.snapshot().objects[1].position); };
    track.run(2);
    const Vec3 at_rest = top();
    EXPECT_NEAR(at_rest.z(), 0.45, 1e-3);
    track.run(1);
    EXPECT_EQ(top(), at_rest);
    track.turn(0.3, 0).run(4);
    EXPECT_NEAR(top().x(), track.pose().position.x() + 0.18 + 0.15, 0.03);
    EXPECT_GT(top().x(), 1.3);
}

TEST(Sleep, ASleeperFallsWhenWhatItLayOnIsTakenAway) {
    const std::string robots = "robots: [{model: pioneer, sensors: []}]\n";
    const std::string crate = "{name: crate, box: [0.2, 0.2, 0.2], at: [3, 0, 1.1], mass: 1}";
    Track track(robots + "world: {objects: [" + crate + ", {box: [1, 1, 1], at: [3, 0, 0.5]}]}");
    track.run(2).episode.replace_objects(load(robots + "world: {objects: [" + crate + "]}").world.objects);
    EXPECT_NEAR(track.run(2).episode.snapshot().objects[0].position.z(), 0.1, 1e-3);
}

}  // namespace
}  // namespace simrob::host::test

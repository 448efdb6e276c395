// A state is a value, and a model is shared.
#include <thread>

#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

/// Drives every robot by the time alone, and has it use all its actuators. Returns the hash.
std::uint64_t drive_for(Episode& episode, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        const double sway = std::sin(3 * episode.time());
        const bool rests = static_cast<int>(episode.time()) % 3 == 2;
        for (std::size_t robot = 0; robot < episode.robot_count(); ++robot) {
            const RobotModel& model = episode.describe(robot);
            episode.command(robot, {model.drive.forms.front(), rests ? 0 : 0.5, 0.2 * sway, rests ? 0 : 0.3 * sway});
            for (std::size_t actuator = 0; actuator < model.actuators.size(); ++actuator) {
                episode.actuate(robot, {actuator, {0.2 * sway}});
            }
        }
        episode.advance();
    }
    return episode.hash();
}

const char* const busy_room = R"(
world:
  objects:
    - {name: crate, box: [0.3, 0.3, 0.3], at: [0.7, 0, 0.15], mass: 1, landmark: 1}
    - {name: ball, sphere: 0.1, at: [2, 2, 0.6], mass: 0.2}
    - {name: wall, box: [0.2, 8, 1], at: [2.5, 0, 0.5], landmark: 2}
robots:
  - name: one
    sensors: &sensors
      - {name: imu, type: imu, gyro_sigma: 0.01, gyro_drift: 0.01}
      - {name: ear, type: sonar, model: acoustic, at: [0.25, 0, 0.2], sigma: 1cm, latency: 0.25}
      - {name: marks, type: landmark, at: [0, 0, 0.6], sigma: 1cm}
      - {name: radio, type: radio, loss: 0.2, delay: 0.35}
    task: {reach: {goal: [50, 0], allow_contact: true}}
  - {name: two, at: [0, 1.2], sensors: *sensors}
people:
  - {name: ann, at: [1.2, 1.2], attention: 0, route: [{wait: 3}, [-3, 0]]}
)";

class States : public testing::TestWithParam<std::string> {
protected:
    static Scenario scenario(std::uint64_t seed = 1) { return load(GetParam(), seed); }
};

TEST_P(States, ACopyGoesOnAsTheOriginalDoesInAnyEpisode) {
    Episode original(scenario());
    std::vector<State> saved;
    std::vector<std::uint64_t> hashes;
    for (int stage = 0; stage < 4; ++stage) {
        saved.push_back(original.state());
        hashes.push_back(drive_for(original, 11));
    }
    const Snapshot last = original.snapshot();
    Episode other(load("robots: [{model: puck}]"));
    for (const int stage : {2, 0, 3, 1, 3}) {
        other.restore(saved[stage]);
        EXPECT_EQ(drive_for(other, 11), hashes[stage]) << "stage " << stage;
    }
    EXPECT_EQ(other.snapshot().population.people, last.population.people);
    EXPECT_EQ(std::set(hashes.begin(), hashes.end()).size(), hashes.size());
}

TEST_P(States, SharingWithAnEarlierModelChangesNothing) {
    const Episode earlier(scenario(1));
    for (const std::uint64_t seed : {1, 2}) {
        Episode alone(scenario(seed));
        Episode sharing(scenario(seed), &earlier.model());
        EXPECT_EQ(drive_for(sharing, 10), drive_for(alone, 10)) << "seed " << seed;
    }
}

INSTANTIATE_TEST_SUITE_P(Episode, States,
                         testing::Values(busy_room, std::string(busy_room) + "physics: {engine: kinematic}",
                                         "extends: parking", "extends: tetra_l2j", "extends: crossing",
                                         "extends: airport"));

TEST(Threads, StepCopiesOfOneStateAtOnce) {
    Episode original(load(busy_room));
    const State start = original.state();
    std::array<std::uint64_t, 2> hashes{};
    {
        std::vector<std::jthread> threads;
        threads.reserve(hashes.size());
        for (std::uint64_t& hash : hashes) {
            threads.emplace_back([&] {
                Episode copy(start);
                hash = drive_for(copy, 20);
            });
        }
    }
    EXPECT_THAT(hashes, testing::Each(drive_for(original, 20)));
}

TEST(Model, SharesOnlyWhatIsTheSame) {
    const Episode first(load(busy_room, 1));
    const auto triangles = [](const Episode& episode) { return &episode.model().geometry.objects().surfaces(); };
    const Episode same(load(busy_room, 2), &first.model());
    EXPECT_EQ(triangles(same), triangles(first));
    EXPECT_EQ(same.model().navmesh, first.model().navmesh);

    Scenario moved = load(busy_room, 1);
    moved.world.objects.back().geom.pose.position.x() += 1;
    const Episode other(std::move(moved), &first.model());
    EXPECT_NE(triangles(other), triangles(first));
    EXPECT_NE(other.model().navmesh, first.model().navmesh);
}

TEST(Episode, ACarriedRobotsSensorsShowItsNewPlaceAndNoJolt) {
    Track track("robots: [{sensors: [{name: gps, type: gps}, {name: imu, type: imu}]}]");
    track.run(0.5).episode.carry(0, {{30, 4, 0}});
    EXPECT_NEAR(track.value("gps"), 30, 1e-3);
    EXPECT_NEAR(track.run(0.1).value("imu", 3), 0, 0.1);
}

}  // namespace
}  // namespace simrob::host::test

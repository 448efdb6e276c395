// The line follower and the convoy, judged on their true poses.
#include <fmt/format.h>

#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

double distance_to_path(const std::vector<Vec3>& path, const Vec3& point) {
    double least = infinity;
    for (std::size_t i = 0; i + 1 < path.size(); ++i) {
        least = std::min(least, (closest_on_segment(path[i], path[i + 1], point) - point).norm());
    }
    return least;
}

TEST(LineFollow, GoesRoundTheTrackAndStaysOnIt) {
    const std::vector<Vec3> line = load("extends: line").world.lines.at(0).points;
    for (const std::uint64_t seed : {301, 302}) {
        double farthest = 0;
        double swept = 0;
        double last_bearing = 0;
        simulate("extends: line", seed, {}, [&](const Snapshot& now) {
            const Vec3& position = now.robots[0].links[0].position;
            farthest = std::max(farthest, distance_to_path(line, position));
            const double bearing = std::atan2(position.y(), position.x());
            swept += wrap_angle(bearing - std::exchange(last_bearing, bearing));
        });
        EXPECT_LT(farthest, 0.01);
        EXPECT_GT(swept, 2 * pi);
    }
}

TEST(Convoy, FollowersKeepToTheLeadersTrack) {
    std::vector<Vec3> trail{{-4, 0, 0}};
    double farthest = 0;
    const auto run = simulate("extends: convoy\nduration: 70", 301, {}, [&](const Snapshot& now) {
        trail.push_back(now.robots[0].links[0].position);
        farthest = std::max(farthest, distance_to_path(trail, now.robots[2].links[0].position));
    });
    EXPECT_EQ(run->result().outcome, Outcome::success);
    EXPECT_LT(farthest, 0.6);
}

TEST(Convoy, TheLeaderWaitsForASlowFollowerAndNobodyFollowsWithoutARadio) {
    const auto distances = [](const std::string& change) {
        const Snapshot end = simulate("extends: convoy\nduration: 15", 301, {.values = typed({change})})->snapshot();
        return Vec2(end.robots[0].distance, end.robots[1].distance);
    };
    EXPECT_LT(distances("robots.second.params.speed=0.02")[0], 2.5);
    const Vec2 deaf = distances("robots.second.sensors.radio.loss=1");
    EXPECT_GT(deaf[0], 4);
    EXPECT_LT(deaf[1], 0.01);
}

TEST(Avoid, DrivesEveryBundledRobotRoundAPen) {
    for (const auto& [model, side] : {std::pair{"jackal", 6.0}, {"puck", 1.0}}) {
        const std::string yaml = fmt::format(R"(
let: {{half: {}}}
world:
  objects:
    - {{name: wall, repeat: 4, box: [0.1, 2 * $half, 1], yaw: 90deg * $index,
       at: [$half * cos(90deg * $index), $half * sin(90deg * $index), 0.5]}}
robots: [{{model: {}, controller: avoid, yaw: 20deg}}]
task: {{survive: {{min_distance: 2 * $half}}}}
duration: 25
)",
                                             side / 2, model);
        const RobotResult result = simulate(yaml)->result().robots[0];
        EXPECT_EQ(result.outcome, Outcome::success) << model << ": " << result.reason;
    }
}

}  // namespace
}  // namespace simrob::host::test

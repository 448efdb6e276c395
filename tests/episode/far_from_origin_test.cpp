#include <fmt/format.h>

#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

/// A wall across x, from y = -2 to 2.
std::string wall_mesh(double x) {
    return fmt::format("v {0} -2 0\nv {0} 2 0\nv {0} 2 1\nv {0} -2 1\nf 1 2 3 4\n", x);
}

TEST(FarFromOrigin, CoordinatesBeyondTheLimitAreRefusedWithTheRemedy) {
    const Scratch scratch;
    scratch.write("far.pgm", "P2 1 1 255 0");
    const std::string map = scratch.write("far.yaml", "{image: far.pgm, resolution: 1, origin: [4.5e9, 0, 0]}");
    for (const std::string& yaml : Words{
             "robots: [{at: [4484378811.2, -354286007.2]}]",
             "robots: [{sensors: [{name: scan, at: [0, -1000001, 0]}]}]",
             "robots: [{}]\nworld: {objects: [{box: [1, 1, 1], at: [0, 1000001]}]}",
             "robots: [{}]\nworld: {objects: [{map: '" + map + "'}]}",
             "robots: [{}]\ntask: {reach: {goal: [7e9, 0]}}",
             "robots: [{controller: navigate, params: {goal: [7e9, 0]}}]",
         }) {
        EXPECT_THAT(error_of([&] { simulate(yaml); }), mentions(".yaml:", "1000 km", "Subtract the same offset"))
            << yaml;
    }
}

TEST(FarFromOrigin, AWorldThatIsTooWideIsRefused) {
    EXPECT_THAT(
        error_of([] {
            load("robots: [{}]\nworld:\n  objects:\n  - {sphere: 1, at: [5, 0]}\n  - {sphere: 1, at: [5, 40km]}");
        }),
        mentions("test.yaml:5", "40 km across", "limit of 30 km", "Move it nearer"));
}

TEST(FarFromOrigin, AMeshIsExactOrRefused) {
    const Scratch scratch;
    const auto world_with = [&](double x, const std::string& keys) {
        return fmt::format(
            "robots: [{{sensors: [{{name: ray, type: infrared, at: [0, 0, 0.8], range: [0.1, 9]}}]}}]\n"
            "world: {{objects: [{{mesh: '{}', {}}}]}}",
            scratch.write(fmt::format("{}.obj", x), wall_mesh(x)), keys);
    };
    EXPECT_NEAR(Track(world_with(9999.1234, "at: [-9997, 0]")).value("ray"), 2.1234, 5e-4);
    EXPECT_NEAR(Track(world_with(9999123.4, "at: [-9997, 0], scale: [0.001, 1, 1]")).value("ray"), 2.1234, 5e-4);
    for (const double x : {10001.0, 900000.03, 4484378811.2}) {
        EXPECT_THAT(error_of([&] { load(world_with(x, "at: [0, 0]")); }),
                    mentions("test.yaml:2", "10 km", "origin near its middle"));
    }
}

TEST(FarFromOrigin, JustInsideTheLimitARobotDrivesSensesAndTouchesAsAtTheOrigin) {
    const Scratch scratch;
    const std::string wall = scratch.write("wall.obj", wall_mesh(0));
    const auto drive = [&](const char* engine, double offset, const std::string& more) {
        Track track(fmt::format(R"(
let: {{o: {}}}
physics: {{engine: {}}}
world:
  objects:
    - {{mesh: '{}', at: [$o + 2, -$o]}}
    - {{box: [0.02, 0.5, 1], at: [$o + 1.97, -$o - 1, 0.5]}}
    - {{box: [0.02, 0.02, 1], at: [$o + 1, -$o + 0.6, 0.5], yaw: 20deg}}
    - {{cylinder: {{radius: 0.05, height: 1}}, at: [$o + 1, -$o - 0.7, 0.5]}}
    {}
robots: [{{model: pioneer, at: [$o, -$o]}}]
)",
                                offset, engine, wall, more));
        std::vector<double> record;
        track.turn(0.5, 0.1).run(5, [&] {
            if (track.robot().contacts > 0) return;
            record.insert(record.end(), {track.pose().position.x() - offset, track.pose().position.y() + offset,
                                         std::min(track.value("sonar_3"), 99.0)});
            for (const double range : track.reading("scan").values) {
                record.push_back(std::min(range, 99.0));
            }
        });
        EXPECT_EQ(track.robot().contacts, 1);
        return record;
    };
    for (const char* engine : {"ode", "kinematic"}) {
        const std::vector<double> expected = drive(engine, 0, "");
        // The second world is as wide as can be, too. What moves may be anywhere.
        for (const char* more : {"", "- {box: [1, 1, 1], at: [$o - 29990, 29990 - $o, 0.5]}",
                                 "- {box: [1, 1, 1], at: [-$o, $o, 0.5], mass: 1}"}) {
            const std::vector<double> far = drive(engine, 999'990, more);
            ASSERT_EQ(far.size(), expected.size()) << engine << more;
            double worst = 0;
            for (std::size_t i = 0; i < far.size(); ++i) {
                worst = std::max(worst, std::abs(far[i] - expected[i]));
            }
            EXPECT_LT(worst, 1e-4) << engine << more;
        }
    }
}

}  // namespace
}  // namespace simrob::host::test

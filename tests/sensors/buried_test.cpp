// Sensors inside solids, and beams that must not leave a room.
#include "support/sensing.hpp"

namespace simrob::host::test {
namespace {

/// A cube of 1 m about its origin.
const std::string cube = R"(v -.5 -.5 -.5
v .5 -.5 -.5
v -.5 .5 -.5
v .5 .5 -.5
v -.5 -.5 .5
v .5 -.5 .5
v -.5 .5 .5
v .5 .5 .5
f 1 3 4 2
f 5 6 8 7
f 1 2 6 5
f 3 7 8 4
f 1 5 7 3
f 2 4 8 6
)";

TEST(Buried, ASensorInsideASolidReadsTooClose) {
    const Scratch scratch;
    const std::string mesh = "mesh: " + scratch.write("cube.obj", cube);
    for (const std::string& shape : {std::string("box: [1, 2, 1]"), std::string("cylinder: {radius: 0.5, height: 1}"),
                                     std::string("sphere: 0.5"), mesh, mesh + ", scale: [-1, 1, 1]"}) {
        for (const char* keys : {"", ", mass: 1", ", glass: true"}) {
            for (const char* kind : {"type: sonar", "type: sonar, model: acoustic", "type: infrared",
                                     "preset: gp2y0a21", "type: laser, beams: 3"}) {
                const std::string objects = fmt::format("{{{}, at: [2, 0, 1]{}}}, {}", shape, keys, wall_ahead(2.7));
                EXPECT_EQ(sense(fmt::format("{}, at: [2, 0, 1]", kind), objects), -infinity) << shape << keys << kind;
            }
        }
    }
}

TEST(Buried, ASonarDoesNotLookThroughWhatItTouches) {
    const Scratch scratch;
    for (const std::string& shape :
         {std::string("box: [1, 1, 1]"), std::string("sphere: 0.5"), "mesh: " + scratch.write("cube.obj", cube)}) {
        for (const char* keys : {"", ", mass: 1"}) {
            const std::string objects = fmt::format("{{{}, at: [2, 0, 1]{}}}, {}", shape, keys, wall_ahead(2.7));
            EXPECT_EQ(sense("type: sonar, at: [1.5, 0, 1]", objects), -infinity) << shape << keys;
        }
    }
}

TEST(Buried, ASensorUnderTheGroundReadsTooClose) {
    EXPECT_EQ(sense("type: infrared, at: [1, 0, -0.5]", wall_ahead(1.5)), -infinity);
}

TEST(Buried, ARoomThatIsModelledAsAPlainBoxIsNoSolid) {
    const Scratch scratch;
    const std::string room = fmt::format("{{mesh: {}, scale: 8, at: [0, 0, 4]}}", scratch.write("cube.obj", cube));
    EXPECT_NEAR(sense("type: laser, beams: 1, at: [1, 0, 1]", room), 3, 1e-9);
}

TEST(Laser, SeesAWallThoughRoundingTiltsItsBeamsByNextToNothing) {
    Track track(
        "robots: [{model: pioneer}]\n"
        "world: {objects: [{box: [0.2, 20, 2], at: [2.1, 0, 1]}, {box: [20, 0.2, 2], at: [0, 3.1, 1]}]}");
    track.run(3, [&] { EXPECT_NEAR(track.value("scan", 90), 2 - 0.06, 1e-6); });
}

}  // namespace
}  // namespace simrob::host::test

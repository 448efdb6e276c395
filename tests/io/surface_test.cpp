// Surfaces by name, and the hint at a mesh's scale.
#include "io/scenario/size_hint.hpp"
#include "support/sensing.hpp"

namespace simrob::host::test {
namespace {

/// Two panels across the x axis, at 1 m and 2 m, and a floor in two halves that meet at y = 0.
std::string named_parts(const Scratch& scratch) {
    scratch.write("parts.mtl", "newmtl Clear\nKd 0.9 0.9 0.9\nnewmtl Tar\nKd 0.1 0.1 0.1\n");
    return scratch.write("parts.obj", R"(mtllib parts.mtl
o WINDOW01
usemtl Clear
v 1 -1 0
v 1 1 0
v 1 0 3
f 1 2 3
o wall
usemtl Tar
v 2 -1 0
v 2 1 0
v 2 0 3
f 4 5 6
o rink
usemtl Clear
v -9 0 0
v 9 0 0
v 0 9 0
f 7 8 9
o road
usemtl Tar
v 0 -9 0
f 8 7 10
)");
}

TEST(Surfaces, AreChosenByObjectOrMaterialNameInAnyCase) {
    const Scratch scratch;
    const auto read = [&](const std::string& sensor, const std::string& surfaces) {
        return sense(sensor + ", at: [0, 0, 0.5]",
                     fmt::format("{{mesh: {}, surfaces: {{{}}}}}", named_parts(scratch), surfaces));
    };
    EXPECT_NEAR(read("type: laser, beams: 1", ""), 1, 1e-6);
    EXPECT_NEAR(read("type: laser, beams: 1", "window*: {glass: true}"), 2, 1e-6);
    EXPECT_NEAR(read("type: laser, beams: 1", "clear: {glass: true}"), 2, 1e-6);
    EXPECT_NEAR(read("type: reflective, cone: 0, near: 1", ""), 0.9, 1e-6) << "the material's brightness";
    EXPECT_NEAR(read("type: reflective, cone: 0, near: 1", "WINDOW01: {reflectance: 0.25}"), 0.25, 1e-6);
    EXPECT_THAT(error_of([&] { read("type: laser", "wal: {glass: true}"); }),
                mentions("test.yaml:6", "did you mean wall"));
    EXPECT_THAT(error_of([&] { read("type: laser", "wall: {glas: true}"); }), mentions("did you mean glass"));
}

TEST(Surfaces, ATyreFeelsTheFrictionOfThePartThatItIsOn) {
    const Scratch scratch;
    const auto travel_at = [&](double y) {
        Track track(fmt::format(
            "robots: [{{at: [-2, {}]}}]\nworld: {{objects: [{{mesh: {}, surfaces: {{rink: {{friction: 0}}}}}}]}}", y,
            named_parts(scratch)));
        return track.turn(0.5, 0).run(2).robot().distance;
    };
    EXPECT_LT(travel_at(3), 0.01);
    EXPECT_GT(travel_at(-3), 0.9);
}

TEST(SizeHint, NamesTheScaleThatMakesARoomOfIt) {
    const auto hint = [](const Vec3& size) {
        return size_hint("room", {.bounds = Bounds(Vec3::Zero(), size)}).value_or("");
    };
    const Vec3 room(8, 6, 2.7);
    EXPECT_EQ(hint(room), "");
    EXPECT_EQ(hint({200, 150, 25}), "") << "a city block";
    EXPECT_THAT(hint(1000 * room), mentions("millimetres", "`scale: 0.001`", "8 x 6 x 2.7 m"));
    EXPECT_THAT(hint(100 * room), mentions("`scale: 0.01`"));
    EXPECT_THAT(hint(room / 0.0254), mentions("`scale: 0.0254`"));
    EXPECT_THAT(hint(room / 1000), mentions("`scale: 1000`"));
}

}  // namespace
}  // namespace simrob::host::test

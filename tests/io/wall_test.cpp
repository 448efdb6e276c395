// `world.walls`.
#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

Scenario with_walls(const std::string& items) {
    return load("robots: []\nworld:\n  walls: [" + items + "]");
}

TEST(Walls, EachPartIsABoxThatFillsItsCorners) {
    const std::vector<Object> parts =
        with_walls("{name: pen, points: [[0, 0], [4, 0], [4, 3]], height: 80cm, thickness: 0.2}").world.objects;
    ASSERT_EQ(parts.size(), 2U);
    EXPECT_EQ(parts[1].name, "pen part 2");
    EXPECT_TRUE(parts[0].geom.bounds().isApprox(Bounds(Vec3(-0.1, -0.1, 0), Vec3(4.1, 0.1, 0.8))));
    EXPECT_TRUE(parts[1].geom.bounds().isApprox(Bounds(Vec3(3.9, -0.1, 0), Vec3(4.1, 3.1, 0.8))));
}

TEST(Walls, AClosedWallReturnsToItsFirstPoint) {
    const World world = with_walls("{points: [[0, 0, 1], [4, 0, 1], [4, 3, 1]], closed: true}").world;
    ASSERT_EQ(world.objects.size(), 3U);
    EXPECT_TRUE(world.objects[2].contains({2, 1.5, 1.49}));
    EXPECT_FALSE(world.objects[2].contains({2, 1.5, 1.51}));
    EXPECT_FALSE(world.objects[2].contains({2, 1.6, 1.2}));
}

TEST(Walls, MistakesAreNamedWithTheirLine) {
    const auto error_in = [](const std::string& items) { return error_of([&] { with_walls(items); }); };
    EXPECT_THAT(error_in("{points: [[0, 0]]}"), mentions("test.yaml:3", "two points"));
    EXPECT_THAT(error_in("{points: [[0, 0], [0, 0]]}"), mentions("same place"));
    EXPECT_THAT(error_in("{points: [[0, 0], [1, 0, 1]]}"), mentions("same z"));
    EXPECT_THAT(error_in("{points: [[0, 0], [1, 0]], hight: 1}"), mentions("hight", "height"));
}

}  // namespace
}  // namespace simrob::host::test

// Where robots may start.
#include <fmt/format.h>

#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

/// A closed box from the origin, with its faces outwards.
std::string solid_obj(const Vec3& size) {
    std::string text;
    for (unsigned corner = 0; corner < 8; ++corner) {
        text += fmt::format("v {} {} {}\n", (corner & 1U) * size.x(), (corner >> 1U & 1U) * size.y(),
                            (corner >> 2U) * size.z());
    }
    return text + "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n";
}

TEST(FreeSpot, ARobotInsideAThickMeshWallIsRefusedButNotOneInABoxShapedRoom) {
    const Scratch scratch;
    const auto error_in = [&](const char* name, const Vec3& size) {
        return error_of([&] {
            Track{fmt::format("robots: [{{at: [5, 0.5]}}]\nworld: {{objects: [{{mesh: {}}}]}}",
                              scratch.write(name, solid_obj(size)))};
        });
    };
    EXPECT_THAT(error_in("wall.obj", {10, 1, 3}), mentions("starts inside"));
    EXPECT_EQ(error_in("room.obj", {10, 8, 3}), "no error");
}

TEST(FreeSpot, IsAmongTheWallsWithRoomAllRound) {
    const Track track("extends: office\nrobots: [{name: pioneer, at: free}]\ntask: null");
    const Bounds office = track.episode.scenario().world.bounds();
    EXPECT_LT(office.exteriorDistance(track.pose().position), 1e-6);
    EXPECT_NEAR(track.pose().position.z(), 0, 0.02);
    EXPECT_GT(std::ranges::min(track.reading("scan").values), 0.6);
}

TEST(FreeSpot, ManyRobotsGetOneEachAndTouchNothing) {
    Track track("extends: office\nrobots: [{name: pioneer, at: free, repeat: 25}]\ntask: null");
    for (const RobotSnapshot& robot : track.run(0.2).episode.snapshot().robots) {
        EXPECT_EQ(robot.contacts, 0);
        EXPECT_NEAR(robot.links[0].position.z(), 0, 0.02);
    }
}

TEST(FreeSpot, IsBetweenClosedBlocksAndClearOfLargerRobots) {
    const Scratch scratch;
    const Track between(
        fmt::format("robots: [{{at: free}}]\nworld: {{objects: [{{mesh: {0}}}, {{mesh: {0}, at: [7, 0]}}]}}",
                    scratch.write("block.obj", solid_obj({4, 4, 3}))));
    EXPECT_NEAR(between.pose().position.x(), 5.5, 1.2);
    EXPECT_EQ(Track("robots: [{model: minibaja}, {model: puck, at: free}]").run(0.2).robot(1).contacts, 0);
}

TEST(FreeSpot, IsBesideASolidThatHasNoRoomInIt) {
    const Scratch scratch;
    const Track track(fmt::format("robots: [{{at: free}}]\nworld: {{objects: [{{mesh: {}}}]}}",
                                  scratch.write("pillar.obj", solid_obj({0.3, 0.3, 3}))));
    EXPECT_GT(track.episode.scenario().world.bounds().exteriorDistance(track.pose().position), 0.3);
    EXPECT_THAT(error_of([] { Track{"robots: [{at: free}]\nworld: {ground: false}"}; }), mentions("no free spot"));
}

}  // namespace
}  // namespace simrob::host::test

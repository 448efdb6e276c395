// Changes by hand to an episode that is running.
#include "support/sensing.hpp"

namespace simrob::host::test {
namespace {

class RunningEpisode : public testing::TestWithParam<const char*> {
protected:
    static std::string scene(const std::string& objects) {
        return sensing("type: infrared, at: [0, 0, 0.1], range: [0.01, 9]", objects) +
               fmt::format("physics: {{engine: {}}}", GetParam());
    }
    void replace_with(const std::string& objects) { track.episode.replace_objects(load(scene(objects)).world.objects); }

    Track track{scene(wall_ahead(2))};
};

TEST_P(RunningEpisode, AMovedWallIsSensedAtOnceAndStopsTheRobot) {
    track.turn(0.2, 0).run(1);
    const double x = track.pose().position.x();
    replace_with(wall_ahead(0.6));
    EXPECT_NEAR(track.value("s"), 0.6 - x, 1e-3);
    EXPECT_NEAR(track.run(0.1).robot().speed, 0.2, 0.01) << "it drives on as it did";
    track.run(4);
    EXPECT_NEAR(track.pose().position.x(), 0.56, 0.02);
    EXPECT_GT(track.robot().contacts, 0);

    replace_with("");
    EXPECT_EQ(track.value("s"), infinity);
    EXPECT_GT(track.run(2).pose().position.x(), 0.85);
}

TEST_P(RunningEpisode, ANewPathBeginsNowAndAFasterOneGoesOnFromThere) {
    const auto cart = [](double speed) {
        return fmt::format("{{name: cart, sphere: 0.1, path: {{points: [[0, 2, 1], [9, 2, 1]], speed: {}}}}}", speed);
    };
    const auto x = [&] { return track.episode.snapshot().objects[0].position.x(); };
    track.run(3);
    replace_with(cart(0.5));
    track.run(2);
    EXPECT_NEAR(x(), 1, 1e-9);
    replace_with(cart(2));
    track.run(1);
    EXPECT_NEAR(x(), 3, 1e-9);
}

TEST_P(RunningEpisode, ACarriedRobotSeesFromItsNewPlaceAndItsOdometryDoesNotNotice) {
    track.episode.carry(0, {{1, 3, 0}, rotation_from(60 * degree)});
    track.run(0.5);
    EXPECT_NEAR(track.value("s"), 2, 0.01);
    EXPECT_NEAR(track.value("odometry", 0), 0, 0.005);
    EXPECT_LT(track.robot().distance, 0.01);
}

TEST_P(RunningEpisode, ARobotIsNotCarriedIntoAWall) {
    EXPECT_NE(error_of([&] { track.episode.carry(0, {{2.02, 0, 0}}); }), "no error");
    EXPECT_NEAR(track.run(0.2).pose().position.x(), 0, 1e-3);
}

INSTANTIATE_TEST_SUITE_P(Engines, RunningEpisode, testing::Values("ode", "kinematic"));

}  // namespace
}  // namespace simrob::host::test

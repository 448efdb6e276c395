#include <algorithm>

#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

std::string gait_in_the_air(const std::string& params) {
    return "noise: false\ncontrol_rate: 50\nduration: 4\n"
           "robots: [{model: tetra_l2j, fixed: true, at: [0, 0, 1], controller: gait, params: {" +
           params + "}}]";
}

TEST(Gait, EachJointPlaysItsRowWithItsLag) {
    std::map<std::string, double> angles;
    const auto simulation =
        simulate(gait_in_the_air("durations: [1, 2s], angles: {thigh: [0.3, -0.3], rear_left_thigh: [0.1, 0.1]}, lags: "
                                 "{right: 0.5, front: 0.25}"));
    const RobotModel& model = simulation->episode().describe(0);
    for (std::size_t i = 0; i < model.sensors.size(); ++i) {
        angles[model.sensors[i].name] = simulation->snapshot().robots.front().readings[i].values.front();
    }
    // At 4 s, the lags of 0.75, 1.5 and 2.25 s put these 0.25, 2.5 and 1.75 s into the cycle.
    EXPECT_NEAR(angles["left_front_thigh"], -0.15, 0.02);
    EXPECT_NEAR(angles["right_rear_thigh"], -0.15, 0.02);
    EXPECT_NEAR(angles["right_front_thigh"], 0.075, 0.02);
    EXPECT_NEAR(angles["left_rear_thigh"], 0.1, 0.01);
    EXPECT_NEAR(angles["left_rear_shin"], 0, 0.01);
}

TEST(Gait, RefusesATableThatDoesNotFit) {
    const auto error = [](const std::string& yaml) { return simulate(yaml)->result().robots.front().reason; };
    EXPECT_THAT(error(gait_in_the_air("durations: [1, 1], angles: {thigh: [0]}")), mentions("'thigh'", "give it 2"));
    EXPECT_THAT(error(gait_in_the_air("durations: 1, angles: {hip: 0}")), mentions("'hip'", "left_front_thigh"));
    EXPECT_THAT(error(gait_in_the_air("durations: [1, 0]")), mentions("above 0"));
    EXPECT_THAT(error("robots: [{controller: gait}]"), mentions("needs a robot with joints"));
}

/// Of the corners that stayed on the ground for a step, how far the best planted one has moved.
double least_foot_travel(const RobotModel& model, const RobotSnapshot& before, const RobotSnapshot& after) {
    double least = infinity;
    for (std::size_t link = 1; link < model.links.size(); ++link) {
        const auto& [shape, pose] = model.links[link].shapes.front();
        for (int index = 0; index < 8; ++index) {
            const Vec3 corner = pose.to_parent(
                Bounds(-shape.half_size, shape.half_size).corner(static_cast<Bounds::CornerType>(index)));
            const Vec3 from = before.links[link].to_parent(corner);
            const Vec3 to = after.links[link].to_parent(corner);
            if (std::max(from.z(), to.z()) < 1e-5) least = std::min(least, (to - from).head<2>().norm());
        }
    }
    return least < infinity ? least : 0;
}

class BundledGait : public testing::TestWithParam<const char*> {};

TEST_P(BundledGait, WalksWithinItsTorqueAndPlantsItsFeet) {
    Simulation simulation = std::move(
        *simulation_of(load(std::string("duration: 6\ntask: {walk: {min_distance: 2.5}}\nextends: ") + GetParam(), 7)));
    double skated = 0;
    while (!simulation.done()) {
        const RobotSnapshot before = simulation.snapshot().robots.front();
        simulation.step({});
        skated += least_foot_travel(simulation.episode().describe(0), before, simulation.snapshot().robots.front());
    }
    EXPECT_EQ(simulation.result().outcome, Outcome::success) << simulation.result().robots.front().reason;
    EXPECT_LE(metric(simulation, "peak_torque"), 15 + 1e-6);
    EXPECT_LT(skated, 0.03 * metric(simulation, "distance"));
}

INSTANTIATE_TEST_SUITE_P(Gait, BundledGait, testing::Values("tetra_l2j", "tetra_l3j", "hexa_l2j", "hexa_l3j"));

}  // namespace
}  // namespace simrob::host::test

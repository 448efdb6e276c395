// The public class, as a C++ program uses it.
#include <simrob/simulation.hpp>

#include "support/harness.hpp"

namespace simrob {
namespace {

using host::test::error_of;
using host::test::mentions;

RunSpec manual(const std::string& scenario, std::uint64_t seed = 1) {
    return {.scenario = scenario, .seed = seed, .overrides = {.duration = 3}, .manual = {RunSpec::all_robots}};
}

std::uint64_t drive_to_end(Simulation& simulation, const Robot& robot) {
    while (!simulation.done()) {
        Send_Command(robot, steer(1, 0.1));
        simulation.step();
    }
    return simulation.hash();
}

TEST(Simulation, ManualCommandsGiveTheHashOfAControllerThatSendsThem) {
    RunSpec spec = manual("parking", 4);
    Simulation driven(manual("parking"));
    const Robot& robot = driven.robot();
    driven.reset(4);
    spec.manual.clear();
    spec.overrides.controllers = {{"constant"}};
    spec.overrides.params = {{"speed", 1}, {"steer", 0.1}};
    Simulation controlled(spec, &driven);
    controlled.run();

    const SavedState start = driven.save();
    EXPECT_EQ(drive_to_end(driven, robot), controlled.hash());
    EXPECT_GT(Get_Sensors(robot).odometry().x, 2);
    driven.restore(start);
    EXPECT_EQ(Get_Sensors(robot).odometry().x, 0);
    EXPECT_EQ(drive_to_end(driven, robot), controlled.hash());
}

TEST(Simulation, ABrokenRuleThrowsAtTheCallAndHarmsNothing) {
    Simulation simulation(manual("parking"));
    const Robot& robot = simulation.robot("baja", {{"gap", "length", "30cm", ""}});
    EXPECT_EQ(robot.number("gap"), 0.3);
    EXPECT_EQ(robot.number("kerb_distance"), 0.25);
    EXPECT_THAT(error_of<ControllerError>([&] { Get_Sensors(robot)["fornt"]; }), mentions("did you mean front"));
    EXPECT_THAT(error_of<ControllerError>([&] { Send_Command(robot, turn(1, 0)); }), mentions("cannot obey"));
    simulation.step(Status::gave_up);
    simulation.run();
    EXPECT_THAT(simulation.result().robots[0].reason, mentions("it gave up"));
}

TEST(Simulation, AResetThatFailsChangesNothing) {
    Simulation simulation(
        manual("{robots: [{}], world: {objects: [{box: [1, 1, 1], at: [{choice: [0, 5, 5, 5]}, 0, 0.5]}]}}", 1));
    int refusals = 0;
    for (std::uint64_t seed = 10; seed < 35; ++seed) {
        simulation.step();
        const auto before = std::pair(simulation.seed(), simulation.hash());
        if (error_of([&] { simulation.reset(seed); }) == "no error") continue;
        EXPECT_EQ(std::pair(simulation.seed(), simulation.hash()), before);
        ++refusals;
    }
    EXPECT_GT(refusals, 0);
}

TEST(Simulation, TellsTheTruthOfWhatWasPlaced) {
    Simulation simulation(
        manual("{robots: [{name: r}], world: {objects: [{name: b, sphere: 0.1, at: [2, 0, 0.1], mass: 1}]}}"));
    simulation.place("r", {.x = -1, .yaw = 1});
    simulation.place("b", {.y = 3});
    const Truth truth = simulation.truth();
    EXPECT_NEAR(truth.robots[0].x, -1, 1e-9);
    EXPECT_NEAR(truth.robots[0].yaw, 1, 1e-9);
    EXPECT_EQ(std::tuple(truth.objects[0].name, truth.objects[0].x, truth.objects[0].y), std::tuple("b", 2, 3));
}

TEST(RunArguments, ReadBackAsTheyWereWritten) {
    const host::Overrides overrides{.robots = {{"{extends: puck, mass: 1}"}, {"a=b.yaml", "two"}},
                                    .controllers = {{"./x=y.py"}},
                                    .params = {{"two.speed", "3cm/s"}},
                                    .values = {{"noise", 0.1}, {"task", "{reach: {goal: [1, 2]}}"}},
                                    .duration = 0.1 + 0.2};
    const host::ControllerLimits limits{2.5, 1U << 29U};
    EXPECT_TRUE(host::parse_arguments(as_arguments(overrides, limits)) == std::pair(overrides, limits));
}

}  // namespace
}  // namespace simrob

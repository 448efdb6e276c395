#include <fmt/format.h>

#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

/// That it says it is done, has touched nothing, and truly stands at the pose.
void expect_docked(const Simulation& run, const Vec2& goal, double yaw, double within) {
    const RobotSnapshot end = run.snapshot().robots[0];
    EXPECT_EQ(run.result().outcome, Outcome::done) << end.report.state;
    EXPECT_EQ(end.contacts, 0);
    EXPECT_LT((end.links[0].position.head<2>() - goal).norm(), within);
    EXPECT_LT(std::abs(std::remainder(end.links[0].yaw() - yaw, 2 * pi)), 3 * degree);
}

/// A Mini-Baja without range sensors, on a map of 12 x 8 m. The floor's lower 3 m are solid, but for a bay whose
/// middle is at x = 6.
std::string blind_car_and_bay(const Scratch& scratch, double bay_width, const std::string& goal) {
    std::string image = "P2 120 80 255\n";
    for (int row = 79; row >= 0; --row) {
        for (int column = 0; column < 120; ++column) {
            const bool is_bay = row > 1 && std::abs(column - 59.5) < 5 * bay_width;
            image += row >= 30 || is_bay ? "254 " : "0 ";
        }
    }
    scratch.write("bay.pgm", image);
    return fmt::format(R"(
world: {{objects: [{{map: '{0}'}}]}}
robots:
  - drive: {{type: ackermann, wheelbase: 1.6, track: 1.2, wheel_radius: 0.28, max_speed: 3, max_steer_rate: 30deg/s}}
    body: {{box: [2.3, 1.4, 0.45], at: [0.8, 0, 0.475], mass: 200}}
    at: [1, 5]
    controller: navigate
    params: {{map: '{0}', start: [1, 5, 0], {1}}}
)",
                       scratch.write("bay.yaml", "{image: bay.pgm, resolution: 0.1, origin: [0, 0, 0]}"), goal);
}

TEST(Docking, TheBundledCarShufflesIntoItsSlot) {
    const RobotResult result = simulate("extends: tight_slot")->result().robots[0];
    EXPECT_EQ(result.outcome, Outcome::success) << result.reason;
}

TEST(Docking, ACarWithoutSensorsReversesIntoABayByItsMap) {
    const Scratch scratch;
    expect_docked(*simulate(blind_car_and_bay(scratch, 1.8, "goal: [6, 0.8], goal_yaw: 90deg")), {6, 0.8}, pi / 2,
                  0.04);
}

TEST(Docking, GivesUpAtOnceOnABayThatIsTooNarrow) {
    const Scratch scratch;
    const auto run = simulate(blind_car_and_bay(scratch, 1.2, "goal: [6, 0.8], goal_yaw: 90deg"));
    EXPECT_EQ(run->result().outcome, Outcome::gave_up);
    EXPECT_THAT(run->snapshot().robots[0].report.state, mentions("no way to goal", "does not fit"));
    EXPECT_LT(run->episode().time(), 2);
}

TEST(Docking, RobotsThatTurnOnTheSpotBackIntoANookThatIsTooNarrowToTurnIn) {
    for (const char* robot : {"model: pioneer", "model: jackal, sensors: [{name: scan, rate: 10}]"}) {
        const auto run = simulate(fmt::format(R"(
world:
  objects:
    - {{box: [1, 1, 1], at: [4, 0.78, 0.5]}}
    - {{box: [1, 1, 1], at: [4, -0.78, 0.5]}}
    - {{box: [0.1, 5, 1], at: [4.55, 0, 0.5]}}
    - {{box: [8, 0.1, 1], at: [1, 2, 0.5]}}
robots: [{{{}, controller: navigate, params: {{goal: [4, 0], goal_yaw: 180deg}}}}]
)",
                                              robot));
        expect_docked(*run, {4, 0}, pi, 0.05);
    }
}

TEST(Docking, CorrectsAStartThatIsRoughlyRight) {
    const auto run = simulate(R"(
extends: office
task: null
robots:
  - {name: pioneer, at: [2, 7], yaw: 0, controller: navigate,
     params: {map: ')" SIMROB_BUILD_DIR R"(/share/simrob/worlds/maps/office.yaml', start: [2.05, 7.08, 3deg],
              goal: [3, 7], goal_yaw: -90deg}}
)");
    expect_docked(*run, {3, 7}, -pi / 2, 0.05);
}

TEST(Docking, AvoidsWhatCrossesItsWay) {
    const std::string yaml = R"(
extends: tight_slot
world: {objects: [{cylinder: {radius: 0.25, height: 1.6}, path: {points: [[-1, 5.5, 0.8], [-1, -30, 0.8]], speed: 0.3}}]}
robots: [{name: baja, at: [-7, 3.9], yaw: 0, params: {goal: [10, 0], goal_yaw: 0}}]
task: null
)";
    expect_docked(*simulate(yaml), {3, 3.9}, 0, 0.1);
}

}  // namespace
}  // namespace simrob::host::test

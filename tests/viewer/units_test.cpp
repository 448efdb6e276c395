// Every value that the Robot tab lists has its unit.
#include "apps/viewer/signals.hpp"
#include "support/harness.hpp"

namespace simrob::host::viewer {
namespace {

std::map<std::string, std::string> units_in(const std::string& yaml) {
    const Episode episode(test::load(yaml));
    std::map<std::string, std::string> units;
    for (const Signal& signal : signals_of(episode.describe(0), episode.snapshot().robots[0])) {
        units[signal.name] = signal.unit;
    }
    return units;
}

TEST(Units, ReadingsAndCommandsHaveThoseOfTheManual) {
    const auto units = units_in(R"(
robots:
  - model: pioneer
    servos: [{name: pan, at: [0, 0, 0.45]}]
    sensors: [{type: imu}, {type: gps}, {type: compass}, {type: encoder}, {type: landmark}, {type: bumper}]
    links:
      - {name: mast, body: {box: [0.02, 0.02, 0.1], mass: 0.1}, at: [0, 0, 0.6], joint: {name: mast, type: slider, max_force: 10, axis: z, range: [0, 0.1]}}
      - {name: flag, body: {box: [0.1, 0.02, 0.02], mass: 0.1}, at: [0, 0, 0.9], joint: {name: flag, type: hinge, axis: z, range: [-1, 1]}}
)");
    const std::map<std::string, std::string> expected{{"sonar_0", "m"},
                                                      {"scan, nearest", "m"},
                                                      {"imu.gyro_z", "rad/s"},
                                                      {"imu.accel_x", "m/s²"},
                                                      {"gps.z", "m"},
                                                      {"compass", "rad"},
                                                      {"encoder[1]", "ticks"},
                                                      {"landmark.bearing[2]", "rad"},
                                                      {"landmark.id[0]", ""},
                                                      {"bumper", ""},
                                                      {"pan", "rad"},
                                                      {"command.pan", "rad"},
                                                      {"mast", "m"},
                                                      {"command.mast", "m"},
                                                      {"flag", "rad"},
                                                      {"odometry.yaw", "rad"},
                                                      {"odometry.speed", "m/s"},
                                                      {"command.turn_rate", "rad/s"}};
    EXPECT_THAT(units, testing::IsSupersetOf(expected));
}

TEST(Units, AReportedValueHasTheOneThatItsControllerGave) {
    const auto run = test::simulate("robots: [{model: pioneer, controller: wall_follow}]\nduration: 0.2");
    const std::vector<Signal> signals = signals_of(run->episode().describe(0), run->snapshot().robots[0]);
    EXPECT_EQ(signals.front().name, "report.distance");
    EXPECT_EQ(signals.front().unit, "m");
}

}  // namespace
}  // namespace simrob::host::viewer

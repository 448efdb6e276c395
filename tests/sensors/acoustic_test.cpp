// The acoustic sonar model, with noise off. Expected ranges come from mirror images.
#include "support/sensing.hpp"

namespace simrob::host::test {
namespace {

const std::string acoustic =
    "type: sonar, model: acoustic, at: [0, 0, 0.5], cone: 30deg, range: [0.02, 6], edge_range: 1.3";

TEST(AcousticSonar, ASmoothWallEchoesOnlyWhenItsNormalIsNearTheCone) {
    EXPECT_NEAR(sense(acoustic, wall_at(0)), 1, 1e-9);
    EXPECT_NEAR(sense(acoustic, wall_at(14 * degree)), 1, 1e-9);
    for (const double off_axis : {23, 30, 45, 60}) {
        EXPECT_EQ(sense(acoustic, wall_at(off_axis * degree)), infinity) << off_axis;
    }
}

TEST(AcousticSonar, ARoughWallEchoesAtASlant) {
    EXPECT_NEAR(sense(acoustic, wall_at(45 * degree, ", roughness: 1")), 1 / std::cos(30 * degree), 1e-6);
    EXPECT_EQ(sense(acoustic, wall_at(45 * degree, ", roughness: 0.2")), infinity) << "5 + 0.2 * 65 is under 30";
}

TEST(AcousticSonar, FadingMakesAFaintEchoComeAndGo) {
    // Without fading it hears a smooth wall up to 15 + 5 degrees off its axis, so 2 degrees are one standard deviation.
    for (const auto& [off_axis, share] : std::map<double, double>{{10, 1}, {18, 0.841}, {22, 0.159}, {30, 0}}) {
        const std::vector<double> ranges =
            noisy_samples(sensing(acoustic + ", fading: 0.1", wall_at(off_axis * degree)), 500);
        const auto heard = std::ranges::count_if(ranges, [](double range) { return range < 1.1; });
        EXPECT_NEAR(static_cast<double>(heard) / 500, share, 0.05) << off_axis;
    }
    EXPECT_EQ(sense(acoustic + ", fading: 1", wall_at(22 * degree)), infinity) << "with noise off";
}

TEST(AcousticSonar, TheSeamsOfASmoothWallAreSilent) {
    const Scratch scratch;
    const Vec3 along = rotation_from(135 * degree).col(0);
    const std::string wall =
        scratch.write("wall.obj", grid_mesh(Vec3(0.8, 0, 0) - 3 * along, 0.1 * along, {0, 0, 0.1}, 60, 20));
    EXPECT_EQ(sense(acoustic, "{mesh: " + wall + "}"), infinity);
}

TEST(AcousticSonar, AnInsideCornerReturnsThePulseFromItsApex) {
    const std::string corner = wall_at(45 * degree) + ", " + wall_at(-45 * degree);
    for (const char* yaw : {"0", "5deg", "-11deg"}) {
        EXPECT_NEAR(sense(acoustic + ", yaw: " + yaw, corner), std::sqrt(2), 0.01) << yaw;
    }
}

TEST(AcousticSonar, AnOutsideCornerIsHeardOnlyFromNearby) {
    const auto corner_at = [](double x) {
        return fmt::format("{{box: [1, 1, 2], at: [{}, 0, 1], yaw: 45deg}}", x + std::sqrt(0.5));
    };
    EXPECT_NEAR(sense(acoustic, corner_at(1)), 1, 1e-6);
    EXPECT_EQ(sense(acoustic, corner_at(2)), infinity);
}

TEST(AcousticSonar, PolesAndBallsAreHeardFromAnySide) {
    EXPECT_NEAR(sense(acoustic, "{cylinder: {radius: 0.05, height: 1}, at: [3, 0.4, 0.5]}"), std::hypot(3, 0.4) - 0.05,
                1e-6);
    EXPECT_NEAR(sense(acoustic, "{sphere: 0.1, at: [3, 0, 0.5]}"), 2.9, 1e-6);
}

TEST(AcousticSonar, ASecondBounceGivesAGhostBehindTheMirror) {
    // The mirror crosses the axis at 1 m, and turns the pulse onto a panel 1.5 m to the left.
    const std::string mirror =
        fmt::format("{{box: [0.02, 3, 2], at: [{}, 0, 1], yaw: -45deg}}", 1 + 0.01 * std::sqrt(2));
    EXPECT_EQ(sense(acoustic, mirror), infinity);
    EXPECT_NEAR(sense(acoustic, mirror + ", {box: [1.2, 0.2, 2], at: [1, 1.6, 1]}"), 2.5, 0.01);
}

/// Two sonars 1 m apart that each aim, at 27 degrees from its normal, at the same point of a smooth wall 1 m ahead.
/// Neither hears itself, and each is the other's mirror image.
std::string crossed_sonars(const std::string& keys, const std::string& other_keys) {
    return fmt::format(R"(
robots:
  - drive: {{type: differential, track: 0.1, wheel_radius: 0.02}}
    sensors:
      - {{name: other, type: sonar, model: acoustic, at: [0, 0.5, 0.5], yaw: -26.565deg, {}}}
      - {{name: s, type: sonar, model: acoustic, at: [0, -0.5, 0.5], yaw: 26.565deg, {}}}
world: {{objects: [{}]}}
physics: {{step: 1ms}}
)",
                       other_keys, keys, wall_ahead(1));
}

TEST(AcousticSonar, SonarsThatFireTogetherHearEachOther) {
    EXPECT_NEAR(Track(crossed_sonars("rate: 10", "rate: 10")).run(0.3).value("s"), std::hypot(1, 0.5), 0.005);
}

TEST(AcousticSonar, SequencedSonarsTakeTurnsAndDoNot) {
    Track track(crossed_sonars("sequenced: true", "sequenced: true"));
    EXPECT_EQ(track.value("s"), infinity);
    track.run(0.3);
    EXPECT_EQ(track.value("s"), infinity);
    EXPECT_EQ(track.value("other"), infinity);
    EXPECT_NEAR(track.reading("other").time, 0.3, 1e-9);
    EXPECT_NEAR(track.reading("s").time, 0.25, 1e-9);
}

TEST(AcousticSonar, APulseThatIsStillUnderWayShortensTheNextSonarsRange) {
    EXPECT_NEAR(Track(crossed_sonars("phase: 2ms", "rate: 10")).run(0.3).value("s"), std::hypot(1, 0.5) - 0.343, 0.005);
}

TEST(AcousticSonar, HearsAnotherRobotsSonarAtHalfItsDistance) {
    const Track track(R"(
robots:
  - &robot {name: a, drive: {type: differential, track: 0.1, wheel_radius: 0.02},
            sensors: [{name: s, type: sonar, model: acoustic, at: [0, 0, 1]}]}
  - {<<: *robot, name: b, at: [3, 0], yaw: 180deg}
)");
    EXPECT_NEAR(track.value("s"), 1.5, 1e-9);
}

TEST(AcousticSonar, ASequenceMustFitThePhysicsStep) {
    const auto error = [](const std::string& rate, const std::string& other_rate) {
        return error_of(
            [&] { Track{crossed_sonars("sequenced: true, rate: " + rate, "sequenced: true, rate: " + other_rate)}; });
    };
    EXPECT_THAT(error("600", "600"), mentions("at most 500 Hz"));
    EXPECT_THAT(error("5", "10"), mentions("share one rate"));
}

}  // namespace
}  // namespace simrob::host::test

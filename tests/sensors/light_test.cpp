// Triangulating and reflective infrared, glass, and the errors of a laser.
#include "support/sensing.hpp"

namespace simrob::host::test {
namespace {

const std::string sharp = "preset: gp2y0a21, at: [0, 0, 0.2]";

TEST(SharpInfrared, GivesTheVoltagesOfItsCurve) {
    const std::string volts = sharp + ", output: volts";
    EXPECT_NEAR(sense(volts, wall_ahead(0.8)), 0.4, 1e-9);
    EXPECT_NEAR(sense(volts, wall_ahead(1 / 3.75)), (1.3 + 0.74) / 2, 1e-9) << "halfway from 20 to 40 cm, in 1 / d";
    EXPECT_NEAR(sense(volts, wall_ahead(1.6)), 0.2, 1e-9);
    EXPECT_EQ(sense(volts, ""), 0);
}

TEST(SharpInfrared, ReadsTrueRangesWithinItsRatingAndFoldsBackWhenTooClose) {
    for (const double distance : {0.11, 0.25, 0.79}) {
        EXPECT_NEAR(sense(sharp, wall_ahead(distance)), distance, 1e-9);
    }
    EXPECT_EQ(sense(sharp, wall_ahead(0.9)), infinity);
    EXPECT_EQ(sense(sharp, wall_ahead(0.08)), -infinity);
    const double rising_through_20cm = 0.06 * 1.3 / 3.15;
    EXPECT_NEAR(sense("preset: gp2y0a21, at: [0.1, 0, 0.2]", wall_ahead(0.1 + rising_through_20cm)), 0.2, 1e-6);
}

TEST(SharpInfrared, NoiseInVoltsGrowsIntoLargerRangeErrorsFarAway) {
    // From 40 to 80 cm the curve falls by 0.34 V over 1.25 / m, so dd/dV = d^2 / 0.272.
    const auto samples = noisy_samples(sensing(sharp + ", rate: 10", wall_ahead(0.6)), 3000);
    EXPECT_NEAR(spread_of(samples), 0.01 * 0.36 / 0.272, 0.001);
}

TEST(SharpInfrared, PresetsFollowTheTablesOfTheRealParts) {
    if (outside_data().empty()) GTEST_SKIP() << "SIMROB_OUTSIDE_DATA is not set";
    for (const auto& [preset, table] : {std::pair{"gp2d120", "GP2D120"}, {"gp2y0a02", "GP2Y0A02YK0F"}}) {
        const auto rows = outside_table(fmt::format("sensors/ir/sharp_{}.csv", table));
        ASSERT_GT(rows.size(), 10U);
        for (const auto& row : rows) {
            const double volts = sense(fmt::format("preset: {}, output: volts, at: [0.1, 0, 0.2]", preset),
                                       wall_ahead(0.1 + std::stod(row.at("distance_m"))));
            EXPECT_NEAR(volts / std::stod(row.at("volts")), 1, 0.07) << preset << " at " << row.at("distance_m");
        }
    }
}

TEST(SharpInfrared, ACurveThatCannotBeInvertedIsRefused) {
    const auto error = [](const char* curve) {
        return error_of([&] { sense(fmt::format("type: infrared, curve: {}", curve), ""); });
    };
    EXPECT_THAT(error("[[0.1, 2], [0.2, 1], [0.3, 1.5]]"), mentions("keep falling"));
    EXPECT_THAT(error("[[0.2, 2], [0.1, 1]]"), mentions("must grow"));
    EXPECT_THAT(error("[[0.1, 2]]"), mentions("never falls"));
}

TEST(Reflective, FollowsLambertsLawAndTheInverseSquare) {
    const std::string eye = "type: reflective, at: [0, 0, 0.2], cone: 0, near: 0.5";
    EXPECT_NEAR(sense(eye, wall_at(0, ", reflectance: 0.8")), 0.8 / 4, 1e-9);
    EXPECT_NEAR(sense(eye, wall_at(60 * degree, ", reflectance: 0.8")), 0.8 * 0.5 / 16, 1e-9);
    EXPECT_NEAR(sense(eye, wall_at(0, ", colour: [0.3, 0.1, 0.2]")), 0.2 / 4, 1e-6);
    EXPECT_EQ(sense(eye, wall_ahead(0.1)), 1);
    EXPECT_EQ(sense(eye, ""), 0);
    EXPECT_NEAR(sense(eye + ", threshold: 0.15", wall_at(0, ", reflectance: 0.8")), 0.8 / 4 - 0.15, 1e-9);
    EXPECT_EQ(sense(eye + ", threshold: 0.25", wall_at(0, ", reflectance: 0.8")), 0);
    EXPECT_EQ(sense(eye + ", threshold: 0.25", wall_ahead(0.1)), 1);
}

TEST(Reflective, PointedDownItSeesAPaintedLineFadeIn) {
    const auto over = [](double y) {
        return Track(sensing("type: reflective, at: [0, 0, 0.01], pitch: 90deg, cone: 60deg", ""), 1,
                     {.values = typed(
                          {"world.ground={reflectance: 0.9}",
                           fmt::format("world.lines=[{{points: [[-1, {0}], [1, {0}]], reflectance: 0.09}}]", y)})})
            .value("s");
    };
    const double floor = over(0.02);
    EXPECT_GT(floor, 0.6);
    EXPECT_NEAR(over(0), floor / 10, 1e-9);
    EXPECT_NEAR(over(0.01), 0.55 * floor, 0.1 * floor) << "on the line's edge";
    EXPECT_LT(over(0.008), over(0.012));
}

TEST(Glass, LetsLightThroughAndStopsSound) {
    for (const char* pane : {"box: [0.2, 2, 2]", "cylinder: {radius: 0.1, height: 2}", "box: [0.2, 2, 2], mass: 50"}) {
        const std::string scene = fmt::format("{{{}, at: [1.1, 0, 1], glass: true}}, {}", pane, wall_ahead(3));
        EXPECT_NEAR(sense("type: laser, beams: 1, at: [0, 0, 0.5]", scene), 3, 1e-6) << pane;
        EXPECT_NEAR(sense("type: infrared, range: [0, 5], at: [0, 0, 0.5]", scene), 3, 1e-6) << pane;
        EXPECT_NEAR(sense("type: sonar, at: [0, 0, 0.5]", scene), 1, 1e-6) << pane;
    }
    EXPECT_EQ(Track(sensing("type: encoder", wall_ahead(0.3, ", glass: true"))).turn(0.2, 0).run(3).robot().contacts,
              1);
}

TEST(Laser, ItsErrorGrowsWithRange) {
    const std::string laser = "type: laser, beams: 1, at: [0, 0, 0.5], sigma: 0.01, relative_sigma: 1%";
    EXPECT_NEAR(spread_of(noisy_samples(sensing(laser, wall_ahead(0.5)), 4000)), 0.01, 0.0005);
    EXPECT_NEAR(spread_of(noisy_samples(sensing(laser, wall_ahead(8)), 4000)), 0.08, 0.004);
}

TEST(Laser, DropsOutMoreOftenFarAway) {
    const std::string laser = "type: laser, beams: 1, at: [0, 0, 0.5], range: [0, 10], dropout: [0.1, 0.5]";
    const auto lost_share = [&](const std::string& objects) {
        const auto samples = noisy_samples(sensing(laser, objects), 4000);
        return static_cast<double>(std::ranges::count_if(samples, [](double v) { return std::isnan(v); })) / 4000;
    };
    EXPECT_NEAR(lost_share(wall_ahead(2.5)), 0.2, 0.025);
    EXPECT_NEAR(lost_share(wall_ahead(7.5)), 0.4, 0.025);
    EXPECT_EQ(lost_share(""), 0);
    EXPECT_NEAR(sense("type: laser, beams: 1, at: [0, 0, 0.5], dropout: 1", wall_ahead(2)), 2, 1e-6) << "noise is off";
}

}  // namespace
}  // namespace simrob::host::test

// Coverage, against areas and angles that follow from plane geometry, and against whole episodes.
#include "tools/coverage/coverage.hpp"

#include <fmt/format.h>

#include "support/harness.hpp"
#include "support/property.hpp"
#include "tools/coverage/figures.hpp"
#include "tools/coverage/side_view.hpp"

namespace simrob::host::coverage {
namespace {

using test::any_int;
using test::any_real;
using test::mentions;

/// A scenario whose robot has a square footprint of 0.4 m about the origin. `parts` start with a comma.
std::string square_robot_yaml(const std::string& sensors, const std::string& parts = "", const std::string& keys = "") {
    return fmt::format(R"(
physics: {{engine: kinematic, step: 1ms}}
robots:
  - drive: {{type: differential, track: 0.3, wheel_radius: 0.05}}
    body: [{{box: [0.4, 0.4, 0.1], at: [0, 0, 0.1]}}{}]
    sensors: [{}]
    {}
)",
                       parts, sensors, keys);
}

RobotDescription square_robot(const std::string& sensors, const std::string& parts = "", const std::string& keys = "") {
    return test::load(square_robot_yaml(sensors, parts, keys)).robots.front().description;
}

std::string nose_sonar(const std::string& name, const std::string& keys = "") {
    return fmt::format("{{name: {}, type: sonar, at: [0.2, 0, 0.42], range: [0, 2], cone: 30deg{}}}", name, keys);
}

Settings default_settings(const RobotDescription& robot, const std::string& target = "pole") {
    return settings_for({&robot, 1}, standard_target(Value::scalar(target, {})));
}

Coverage coverage_of(const RobotDescription& robot, const std::string& target = "pole") {
    return measure(robot, default_settings(robot, target));
}

double figure_of(const Coverage& coverage, const std::string& name) {
    return find_figure(Value::scalar(name, {})).of(coverage);
}

double sector_area(double angle, double radius) {
    return angle / 2 * radius * radius;
}

auto is_within_2_percent_of(double expected) {
    return testing::DoubleNear(expected, 0.02 * expected);
}

TEST(Coverage, ALoneSonarCoversItsSector) {
    test::check_property(20, [] {
        const double cone = any_real(15, 39) * degree;
        const double range = any_real(1, 8);
        const double least = any_real(0, 0.3);
        const Coverage coverage = coverage_of(square_robot(
            fmt::format("{{type: sonar, at: [0.2, 0, 0.3], yaw: {}, cone: {}, range: [{}, {}], sigma: 0.1}}",
                        any_real(-1, 1), cone, least, range)));
        const double expected = sector_area(cone, range) - sector_area(cone, least);
        RC_ASSERT(std::abs(figure_of(coverage, "seen_area") / expected - 1) < 0.02);
    });
}

TEST(Coverage, TheRestOfTheZoneIsBlind) {
    const Coverage coverage = coverage_of(square_robot(nose_sonar("s")));
    const double zone = 4 * 0.4 * 2 + pi * 2 * 2;
    const double blind = zone - sector_area(30 * degree, 2);
    EXPECT_NEAR(figure_of(coverage, "zone_area"), zone, 0.05);
    EXPECT_NEAR(figure_of(coverage, "blind_area"), blind, 0.05);
    EXPECT_NEAR(figure_of(coverage, "blind_share"), blind / zone, 0.002);
    EXPECT_EQ(figure_of(coverage, "overlap_area"), 0);
}

TEST(Coverage, TheZoneHoldsTheSectorOfASonarOnABoom) {
    const Coverage coverage = coverage_of(square_robot("{type: sonar, at: [1, 0, 0.3], range: [0, 2]}"));
    EXPECT_THAT(coverage.sensors[0].area, is_within_2_percent_of(sector_area(30 * degree, 2)));
}

TEST(Coverage, BlindBearingsRunFromOneCornerOfASectorRoundToTheOther) {
    const Coverage coverage = coverage_of(square_robot(nose_sonar("s")));
    const double corner = std::atan2(2 * std::sin(15 * degree), 0.2 + 2 * std::cos(15 * degree));
    ASSERT_EQ(coverage.blind_bearings.size(), 1);
    EXPECT_NEAR(coverage.blind_bearings[0].from, corner, 0.6 * degree);
    EXPECT_NEAR(coverage.blind_bearings[0].to, 2 * pi - corner, 0.6 * degree);
}

TEST(Coverage, BearingsArePositiveToTheLeft) {
    const Coverage coverage = coverage_of(square_robot(R"(
        {name: ahead, type: sonar, at: [0, 0, 0.3], cone: 30deg},
        {name: left, type: sonar, at: [0, 0, 0.3], cone: 20deg, yaw: 90deg})"));
    ASSERT_EQ(coverage.blind_bearings.size(), 2);
    EXPECT_NEAR(coverage.blind_bearings[0].from, 15 * degree, 1e-9);
    EXPECT_NEAR(coverage.blind_bearings[0].to, 80 * degree, 1e-9);
    EXPECT_NEAR(figure_of(coverage, "blind_angle"), 310 * degree, 1e-9);
    EXPECT_NEAR(figure_of(coverage, "widest_blind_angle"), 245 * degree, 1e-9);
}

TEST(Coverage, AMastCastsAShadowInALasersScan) {
    const auto scan = [](const std::string& keys) {
        const RobotDescription robot =
            square_robot("{type: laser, at: [0, 0, 0.3], fov: 360deg, beams: 7200, range: [0, 1]" + keys + "}",
                         ", {box: [0.02, 0.1, 0.4], at: [0.11, 0, 0.35]}");
        Settings settings = default_settings(robot).coarsened(2);
        settings.target.width = 0.002;
        settings.bearing_step = degree;
        return measure(robot, settings);
    };
    const double half_shadow = std::atan(0.05 / 0.1);
    const double shadow_area = sector_area(2 * half_shadow, 1) - 0.2 * 0.1;  // less what lies in the footprint
    const Coverage shaded = scan("");
    EXPECT_THAT(shaded.sensors[0].area, is_within_2_percent_of(pi - 0.4 * 0.4 - shadow_area));
    ASSERT_EQ(shaded.blind_bearings.size(), 1);
    EXPECT_NEAR(shaded.blind_bearings[0].from, -half_shadow, degree);
    EXPECT_NEAR(shaded.blind_bearings[0].to, half_shadow, degree);

    const Coverage clear = scan(", sees_self: false");
    EXPECT_THAT(clear.sensors[0].area, is_within_2_percent_of(pi - 0.4 * 0.4));
    EXPECT_THAT(clear.blind_bearings, testing::IsEmpty());
}

TEST(Coverage, AFinTooSlantedToEchoHidesHalfASonarsSector) {
    // The fin runs from the sonar's axis back past its left, and is struck at over 70 degrees.
    const Vec2 middle = Vec2(0.15, 0) + 0.15 * Vec2(-std::cos(3 * degree), std::sin(3 * degree));
    const Coverage coverage = coverage_of(square_robot(
        "{type: sonar, at: [-0.2, 0, 0.3], range: [0, 3]}",
        fmt::format(", {{box: [0.3, 0.0001, 0.3], at: [{}, {}, 0.3], yaw: -3deg}}", middle.x(), middle.y())));
    // Seen from the sonar, it spans from the axis to its near end.
    const double hidden = std::atan2(0.3 * std::sin(3 * degree), 0.35 - 0.3 * std::cos(3 * degree));
    ASSERT_GT(hidden, 15 * degree);
    const double strip = 0.025 * 2.6;  // where half of the pole shows
    const double half = sector_area(15 * degree, 3) - 0.4 * 0.4 * std::tan(15 * degree) / 2;
    EXPECT_GT(coverage.sensors[0].area, 0.98 * half);
    EXPECT_LT(coverage.sensors[0].area, 1.02 * (half + strip));
}

TEST(Coverage, ASonarThatHearsItsOwnRobotSeesNothing) {
    const Coverage coverage =
        coverage_of(square_robot("{type: sonar, at: [0, 0, 0.3]}", ", {box: [0.02, 0.01, 0.4], at: [0.11, 0, 0.35]}"));
    EXPECT_NEAR(coverage.sensors[0].empty_reading, 0.1, 1e-9);
    EXPECT_EQ(coverage.sensors[0].area, 0);
}

TEST(Coverage, AHighSonarMissesAKerbUntilItsConeComesDownToIt) {
    const RobotDescription robot = square_robot(nose_sonar("level") + "," + nose_sonar("raised", ", pitch: -12deg"));
    const std::vector<SideView> views = measure_side_views(robot, default_settings(robot, "kerb"));
    const double drop = 0.42 - 0.15;
    ASSERT_EQ(views[0].ahead.size(), 1);
    EXPECT_NEAR(views[0].ahead[0].from, drop / std::tan(15 * degree), 0.001);
    EXPECT_NEAR(views[0].ahead[0].to, std::sqrt(2 * 2 - drop * drop), 0.001);
    EXPECT_THAT(views[1].ahead, testing::IsEmpty());
    EXPECT_EQ(coverage_of(robot, "kerb").sensors[1].area, 0);
    EXPECT_GT(coverage_of(robot, "wall").sensors[1].area, sector_area(30 * degree, 2));
}

TEST(Coverage, ASonarThatHearsTheFloorSeesNothingBeyond) {
    const RobotDescription robot = square_robot(nose_sonar("s", ", pitch: 15deg"));
    Settings settings = default_settings(robot);
    const double floor_echo = 0.42 / std::sin(30 * degree);
    EXPECT_NEAR(measure(robot, settings).sensors[0].empty_reading, floor_echo, 1e-6);
    EXPECT_NEAR(measure_side_views(robot, settings)[0].ahead.at(0).to, floor_echo, 0.001);
    settings.has_floor = false;
    EXPECT_NEAR(measure_side_views(robot, settings)[0].ahead.at(0).to, 2, 0.001);
}

TEST(Coverage, AnInfraredRangerCoversAStripFromWhereItReadsTruly) {
    for (const char* output : {"range", "volts"}) {
        const RobotDescription robot =
            square_robot(fmt::format("{{preset: gp2y0a21, at: [0.2, 0, 0.2], output: {}}}", output));
        const Stretch seen = measure_side_views(robot, default_settings(robot))[0].ahead.at(0);
        EXPECT_NEAR(seen.from, 0.1, 0.001);
        EXPECT_NEAR(seen.to, 0.8, 0.001);
        EXPECT_NEAR(coverage_of(robot).sensors[0].area, 0.05 * 0.7, 0.005);
    }
}

TEST(Coverage, ARayCoversItsStripEvenIfThatIsNarrowerThanACell) {
    const RobotDescription robot = square_robot("{type: infrared, at: [0.2, 0, 0.2], range: [0, 10]}");
    const Coverage coverage = coverage_of(robot);
    ASSERT_GT(coverage.grid.side, 0.05);
    EXPECT_NEAR(coverage.sensors[0].area, 0.05 * 10, 0.05);
}

TEST(Coverage, ASonarOnAServoCoversItsWholeSweep) {
    const Coverage coverage =
        coverage_of(square_robot("{type: sonar, link: pan, range: [0, 2]}", "",
                                 "servos: [{name: pan, at: [0.2, 0, 0.3], range: [-20deg, 60deg]}]"));
    EXPECT_THAT(coverage.sensors[0].area, is_within_2_percent_of(sector_area((80 + 30) * degree, 2)));
}

TEST(Coverage, SonarsTwentyDegreesApartShareTen) {
    const Coverage coverage = coverage_of(square_robot(nose_sonar("a") + "," + nose_sonar("b", ", yaw: 20deg") + "," +
                                                       nose_sonar("apart", ", yaw: -40deg")));
    ASSERT_EQ(coverage.overlaps.size(), 1);
    EXPECT_EQ(coverage.overlaps[0].first, 0);
    EXPECT_EQ(coverage.overlaps[0].second, 1);
    EXPECT_THAT(coverage.overlaps[0].area, is_within_2_percent_of(sector_area(10 * degree, 2)));
    EXPECT_THAT(figure_of(coverage, "overlap_area"), is_within_2_percent_of(sector_area(10 * degree, 2)));
    EXPECT_THAT(figure_of(coverage, "seen_area"), is_within_2_percent_of(sector_area(80 * degree, 2)));
    EXPECT_THAT(coverage.sensors[1].sole_area, is_within_2_percent_of(sector_area(20 * degree, 2)));
}

TEST(Coverage, OverlappingSonarsCrossTalkUnlessOnePulseFadesBeforeTheNext) {
    const auto pairs = [](const std::string& first, const std::string& second) {
        const RobotDescription robot = square_robot(first + "," + second);
        return figure_of(measure(robot, default_settings(robot).coarsened(4)), "cross_talk_pairs");
    };
    EXPECT_EQ(pairs(nose_sonar("a"), nose_sonar("b")), 1);
    EXPECT_EQ(pairs(nose_sonar("a"), nose_sonar("b", ", yaw: 40deg")), 0);
    EXPECT_EQ(pairs(nose_sonar("a"), "{type: laser, at: [0.2, 0, 0.3]}"), 0);
    EXPECT_EQ(pairs(nose_sonar("a", ", sequenced: true"), nose_sonar("b", ", sequenced: true")), 0);
    // A pulse covers twice 2 m in 11.7 ms, and the period is 100 ms.
    EXPECT_EQ(pairs(nose_sonar("a"), nose_sonar("b", ", phase: 11ms")), 1);
    EXPECT_EQ(pairs(nose_sonar("a"), nose_sonar("b", ", phase: 12ms")), 0);
    EXPECT_EQ(pairs(nose_sonar("a"), nose_sonar("b", ", phase: 89ms")), 1);
    EXPECT_EQ(pairs(nose_sonar("a"), nose_sonar("b", ", phase: 50ms, rate: 7")), 1);
}

TEST(Coverage, TurningASonarGainsAndLosesSlices) {
    const RobotDescription before = square_robot(nose_sonar("s"));
    const RobotDescription after =  // its tail moves its grid
        square_robot(nose_sonar("s", ", yaw: 20deg") + "," + nose_sonar("new", ", yaw: -40deg"),
                     ", {box: [0.5, 0.1, 0.1], at: [-0.4, 0, 0.1]}");
    const Settings settings = default_settings(before);
    const Coverage first = measure(before, settings);
    const Change change = compare(first, measure(after, settings));
    EXPECT_THAT(first.grid.area_of(change.gained), is_within_2_percent_of(sector_area(50 * degree, 2)));
    EXPECT_THAT(first.grid.area_of(change.lost), is_within_2_percent_of(sector_area(20 * degree, 2)));
}

TEST(Coverage, ARobotWithoutRangeSensorsIsBlindAllRound) {
    const Coverage coverage = coverage_of(square_robot("{type: radio}, {type: landmark}, {type: encoder}"));
    EXPECT_THAT(coverage.sensors, testing::IsEmpty());
    EXPECT_EQ(figure_of(coverage, "blind_share"), 1);
    EXPECT_NEAR(figure_of(coverage, "widest_blind_angle"), 2 * pi, 1e-9);
}

TEST(Coverage, CoarserSettingsTryFewerCellsAndComeClose) {
    const RobotDescription robot = square_robot(nose_sonar("s", ", yaw: 10deg"));
    const Coverage coarse = measure(robot, default_settings(robot).coarsened(4));
    EXPECT_LT(14 * coarse.grid.size(), coverage_of(robot).grid.size());
    EXPECT_NEAR(figure_of(coarse, "seen_area"), sector_area(30 * degree, 2), 0.05);
}

TEST(Coverage, RefusesUnknownFiguresAndUselessCells) {
    EXPECT_THAT(test::error_of([] { find_figure(Value::scalar("blind_aera", {})); }), mentions("blind_area"));
    const RobotDescription robot = square_robot(nose_sonar("s"));
    const Settings settings = default_settings(robot);
    EXPECT_THAT(test::error_of([&] { measure(robot, settings.coarsened(0.1)); }), mentions("raise `cell`"));
    EXPECT_THAT(test::error_of([&] { measure(robot, settings.coarsened(100)); }), mentions("lower `cell`"));
}

/// A kerb or a person that stands outside the square robot, as an object of its world.
std::string object_at(const Vec2& place, bool is_kerb) {
    const Vec2 away = (place - place.cwiseMin(0.2).cwiseMax(-0.2)).normalized();
    const Vec2 centre = place + (is_kerb ? 0.0375 : 0.2) * away;
    return fmt::format("{{{}, at: [{}, {}, {}], yaw: {}}}",
                       is_kerb ? "box: [0.075, 0.5, 0.15]" : "cylinder: {radius: 0.2, height: 1.7}, roughness: 1",
                       centre.x(), centre.y(), is_kerb ? 0.075 : 0.85, std::atan2(away.y(), away.x()));
}

/// The cells on both sides of the edge of what is seen, where a mistake would show first.
std::vector<std::size_t> cells_at_the_edge(const Coverage& coverage) {
    const CellSet changes = coverage.seen_cells ^ (coverage.seen_cells << 1);
    const CellSet edge = (changes | (changes >> 1)) & coverage.zone_cells;
    std::vector<std::size_t> cells;
    for (auto cell = edge.find_first(); cell != CellSet::npos; cell = edge.find_next(cell)) {
        cells.push_back(cell);
    }
    return cells;
}

TEST(Coverage, AgreesWithWhatAnEpisodeReads) {
    test::check_property(30, [] {
        const std::array kinds{"sonar", "sonar, model: acoustic", "infrared", "laser, beams: 30, fov: 200deg"};
        const std::string sensor =
            fmt::format("{{name: s, type: {}, range: [0.05, 3], at: [{}, {}, {}], yaw: {}, pitch: {}, roll: {}}}",
                        kinds.at(any_int(0, 4)), any_real(-0.2, 0.2), any_real(-0.2, 0.2), any_real(0.16, 0.5),
                        any_real(-pi, pi), any_real(-0.2, 0.3), any_real(-0.3, 0.3));
        const bool is_kerb = any_int(0, 2) == 1;
        const RobotDescription robot = square_robot(sensor);
        const Coverage coverage = measure(robot, default_settings(robot, is_kerb ? "kerb" : "person").coarsened(4));
        const std::vector<std::size_t> cells = cells_at_the_edge(coverage);
        RC_PRE(!cells.empty());

        const std::vector<double> empty = test::Track(square_robot_yaml(sensor)).reading("s").values;
        for (int trial = 0; trial < 4; ++trial) {
            const std::size_t cell = cells[any_int(0, static_cast<int>(cells.size()))];
            const std::string world = "world: {objects: [" + object_at(coverage.grid.centre(cell), is_kerb) + "]}";
            const std::vector<double> ranges = test::Track(square_robot_yaml(sensor) + world).reading("s").values;
            const bool is_missed = std::ranges::equal(ranges, empty, [](double range, double without) {
                return !std::isfinite(range) || range > without - 1e-6;
            });
            RC_ASSERT(coverage.seen_cells.test(cell) == !is_missed);
        }
    });
}

}  // namespace
}  // namespace simrob::host::coverage

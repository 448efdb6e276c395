#include <fmt/format.h>

#include <algorithm>

#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

std::string reflex_walker(const std::string& keys, double duration, const std::string& more = "") {
    return fmt::format("control_rate: 50\nduration: {}\nrobots: [{{controller: reflex_gait, {}}}]\n{}", duration, keys,
                       more);
}

Pose final_pose(const std::string& yaml) {
    return simulate(yaml)->snapshot().robots.front().links.front();
}

class RoughGround : public testing::TestWithParam<const char*> {};

TEST_P(RoughGround, IsCrossed) {
    const auto crossing =
        simulate(fmt::format("extends: rough_ground\nrobots: [{{name: walker, model: {}}}]", GetParam()));
    EXPECT_EQ(crossing->result().outcome, Outcome::success) << crossing->result().robots.front().reason;
}

INSTANTIATE_TEST_SUITE_P(ReflexGait, RoughGround, testing::Values("tetra_l3j", "hexa_l3j"));

TEST(ReflexGait, ItsScenarioHasSlopesOfTenDegreesAndOtherStonesForEachSeed) {
    const auto heights_over_hill = [](std::uint64_t seed) {
        const Track track("extends: rough_ground", seed);
        std::vector<double> heights;
        for (int i = 0; i < 2000; ++i) {
            const Vec3 from(0.7 + 0.003 * i, 0.1 * (i % 21) - 1, 1);
            const double hill = std::tan(10 * degree) * std::clamp(std::min(from.x() - 1.5, 6 - from.x()), 0.0, 1.8);
            heights.push_back(1 - track.episode.state().world.geometry().cast(from, -Vec3::UnitZ(), 2) - hill);
        }
        return heights;
    };
    const std::vector<double> heights = heights_over_hill(1);
    EXPECT_NEAR(std::ranges::min(heights), 0, 1e-4);
    EXPECT_NEAR(std::ranges::max(heights), 0.045, 0.005);
    EXPECT_GT(std::ranges::count_if(heights, [](double height) { return height > 0.009; }), 2000 / 3);
    EXPECT_NE(heights, heights_over_hill(2));
}

TEST(ReflexGait, TurnsToItsHeadingAndWalksAlongIt) {
    for (const double heading : {-1.0, 0.6}) {
        const Pose end =
            final_pose(reflex_walker(fmt::format("model: tetra_l2j, params: {{heading: {}}}", heading), 9));
        EXPECT_NEAR(end.yaw(), heading, 0.08);
        EXPECT_NEAR(std::atan2(end.position.y(), end.position.x()), heading, 0.2);
        EXPECT_GT(end.position.norm(), 1);
    }
    EXPECT_NEAR(final_pose(reflex_walker("model: tetra_l2j, params: {heading: 1, steering: false}", 4)).yaw(), 0, 0.2);
}

TEST(ReflexGait, BalanceKeepsTheBodyLevelAcrossASlope) {
    const auto roll = [](bool balance) {
        return final_pose(reflex_walker(fmt::format("model: hexa_l2j, params: {{balance: {}}}", balance), 3,
                                        "world: {ground: false, objects: [{box: [20, 20, 0.02], roll: 0.1}]}"))
            .roll();
    };
    EXPECT_NEAR(roll(true), 0, 0.03);
    EXPECT_NEAR(roll(false), 0.1, 0.03);
}

TEST(ReflexGait, AFootReachesDownUntilItsBumperIsPressed) {
    // The longest that a leg gets, from hip to ankle, once the robot has crouched.
    const auto reach = [](const std::string& keys) {
        double longest = 0;
        simulate(reflex_walker("model: tetra_l3j, " + keys, 2), 1, {}, [&](const Snapshot& now) {
            const std::vector<Pose>& links = now.robots.front().links;
            if (now.time > 0.6) longest = std::max(longest, (links.at(1).position - links.at(9).position).norm());
        });
        return longest;
    };
    EXPECT_GT(reach("fixed: true, at: [0, 0, 1], params: {speed: 0}"), 0.285);
    EXPECT_LT(reach("fixed: true, at: [0, 0, 1], params: {speed: 0, contacts: false}"), 0.265);
    EXPECT_LT(reach("params: {speed: 0}"), 0.275);
}

TEST(ReflexGait, ContactsTakeItFurtherOverTallStones) {
    const auto progress = [](bool contacts) {
        double sum = 0;
        for (std::uint64_t seed = 1; seed <= 5; ++seed) {
            const std::string yaml = fmt::format(
                "extends: rough_ground\nlet: {{tallest_stone: 0.065}}\nduration: 40\n"
                "robots: [{{name: walker, model: tetra_l2j, params: {{contacts: {}}}}}]",
                contacts);
            sum += metric(*simulate(yaml, seed), "progress");
        }
        return sum;
    };
    EXPECT_GT(progress(true), 1.25 * progress(false));
}

/// Half the size of the bundled ones, with other names, reversed axes, knees that point back, a bent start, and the IMU
/// on its side.
std::string other_quadruped() {
    std::string links;
    std::string sensors = "{type: imu, roll: 90deg, yaw: 40deg}";
    for (int leg = 0; leg < 4; ++leg) {
        links += fmt::format(
            "{{name: a{0}, at: [{1}, {2}, 0.15], body: {{box: [0.02, 0.02, 0.08], at: [0, 0, -0.04], mass: 0.1}},"
            " joint: {{type: hinge, axis: -y, start: -0.3, max_torque: 3, stiffness: 30}}}},"
            "{{name: b{0}, parent: a{0}, at: [0, 0, -0.08], body: {{box: [0.02, 0.02, 0.09], at: [0, 0, -0.045], mass: "
            "0.05}},"
            " joint: {{type: hinge, axis: y, range: [-2.4, 0], start: -0.6, max_torque: 3, stiffness: 30}}}},",
            leg, leg < 2 ? -0.05 : 0.2, leg % 2 == 0 ? -0.09 : 0.09);
        sensors += fmt::format(", {{name: s{0}, type: bumper, link: b{0}, fov: 360deg}}", leg);
    }
    return fmt::format(
        "model: {{body: {{box: [0.25, 0.14, 0.06], at: [0.075, 0, 0.17], mass: 2}}, links: [{}], sensors: [{}]}}",
        links, sensors);
}

TEST(ReflexGait, TakesItsLegsFromTheDescription) {
    const auto walk = simulate(reflex_walker(other_quadruped(), 10, "task: {traverse: {to: [1, 0], width: 0.3}}"));
    EXPECT_EQ(walk->result().outcome, Outcome::success) << walk->result().robots.front().reason;
}

TEST(ReflexGait, SaysWhatARobotLacks) {
    const auto error = [](const std::string& keys, const std::string& rate = "50") {
        return simulate(reflex_walker("model: tetra_l2j, " + keys, 0.2), 1, {.values = typed({"control_rate=" + rate})})
            ->result()
            .robots.front()
            .reason;
    };
    const auto knee = [&](const std::string& joint) {
        return error("links: [{name: left_rear_shin, joint: " + joint + "}]");
    };
    EXPECT_THAT(simulate(reflex_walker("model: pioneer", 1))->result().robots.front().reason,
                mentions("pairs of legs"));
    EXPECT_THAT(error("sensors: [{name: imu, remove: true}]"), mentions("needs an IMU"));
    EXPECT_THAT(error("sensors: [{name: imu, faults: [{type: dead, from: 0.1}]}]"), mentions("'imu' gives no values"));
    EXPECT_THAT(error("sensors: [{name: left_rear_foot, remove: true}]"), mentions("bumper", "1 on the left"));
    EXPECT_THAT(error("sensors: [{name: left_rear_foot, link: left_rear_thigh}]"),
                mentions("left_rear_foot", "a knee"));
    EXPECT_THAT(knee("{axis: x}"), mentions("left_rear_shin", "y axis"));
    EXPECT_THAT(knee("{servo: none}"), mentions("left_rear_shin", "position servo"));
    EXPECT_THAT(knee("{range: [0, 1]}"), mentions("left_rear_shin", "`range`"));
    EXPECT_THAT(error("params: {speed: 5}"), mentions("`speed`"));
    EXPECT_THAT(error("", "10"), mentions("control_rate: 50"));
}

}  // namespace
}  // namespace simrob::host::test

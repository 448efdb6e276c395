// People on their way, against geometry worked out by hand and against measured crowds.
#include "core/people/gait.hpp"
#include "people/fixture.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::Le;

std::string person_going(const Vec2& from, const Vec2& to) {
    return fmt::format("  - {{at: [{}, {}], goal: [{}, {}]}}\n", from.x(), from.y(), to.x(), to.y());
}

TEST(Walking, RimeaTestOneTakes26To34Seconds) {
    Play play(among(wall(-1, -0.2, 41, 0) + wall(-1, 2, 41, 2.2)) +
              "people: [{at: [0, 1], goal: [40, 1], speed: 1.33}]");
    EXPECT_FALSE(play.run(26).person().arrived_at);
    EXPECT_NEAR(play.person().speed, 1.33, 1e-6);
    EXPECT_NEAR(play.run(8).person().arrived_at.value_or(0), 40 / 1.33, 0.4);
    EXPECT_LT((play.person().position - Vec3(40, 1, 0)).norm(), 0.06);
}

TEST(Walking, RimeaTestSixGoesRoundTheCornerAndThroughNoWall) {
    std::string people = "people:\n";
    for (int i = 0; i < 20; ++i) {
        people += person_going({0.5 + 0.28 * i, 0.4 + 0.6 * (i % 3)}, {11, 11.5});
    }
    Play play(among(wall(0, -0.2, 12.2, 0) + wall(12, 0, 12.2, 12) + wall(0, 2, 10, 2.2) + wall(9.8, 2, 10, 12) +
                    wall(-0.2, 0, 0, 2)) +
              people);
    double least_clearance = infinity;
    play.run(40, [&] {
        for (const PersonState& one : play.now.people) {
            const double x = one.position.x();
            const double y = one.position.y();
            const double from_corner = std::hypot(std::max(x - 10, 0.0), std::max(2 - y, 0.0));
            if (y < 12) least_clearance = std::min({least_clearance, y, 12 - x, from_corner});
        }
    });
    EXPECT_EQ(play.arrivals().size(), 20U);
    EXPECT_GT(least_clearance, 0.1);
}

/// From 4 to 10 s, in the middle of a column that stands in three files.
double corridor_speed(double density) {
    constexpr double length = 45;
    const auto count = static_cast<int>(density * length * 1.8);
    RandomStream chance(1, "corridor");
    std::string people = "people:\n";
    for (int i = 0; i < count; ++i) {
        const Vec2 start(length * i / count, 0.25 + 0.55 * (i % 3) + 0.2 * chance.uniform());
        people += person_going(start, {70, start.y()});
    }
    Play play(among(wall(-1, -0.2, 71, 0) + wall(-1, 1.8, 71, 2)) + people);
    const PopulationState early = play.run(4).now;
    play.run(6);
    double gain = 0;
    for (int i = count / 4; i < count / 2; ++i) {
        gain += play.at(i).x() - early.people[i].position.x();
    }
    const int measured = count / 2 - count / 4;
    return gain / measured / 6;
}

TEST(MeasuredCrowds, SpeedFallsWithDensityAsInACorridor) {
    // The steady parts of the Juelich runs uo-050, uo-100 and uo-180, in a corridor of 1.8 m.
    for (const auto& [density, speed] : {std::pair(0.5, 1.34), {1.14, 1.2}, {1.68, 0.96}, {2.06, 0.66}, {3.06, 0.34}}) {
        EXPECT_NEAR(corridor_speed(density), speed, 0.15) << density;
    }
}

TEST(MeasuredCrowds, HalfAMetreLetsThroughALittleOverOneASecond) {
    std::string people = "people:\n";
    for (int i = 0; i < 75; ++i) {
        const int row = i / 9;
        people += person_going({-2.4 + 0.6 * (i % 9), 0.5 + 0.6 * row}, {0, -4});
    }
    // They are gone once they are out. A crowd behind the gate would hold the others up, and hide a wrong flow.
    Play play(among(wall(-6, -1.1, -0.25, 0) + wall(0.25, -1.1, 6, 0) + wall(-3, 0, -2.8, 7) + wall(2.8, 0, 3, 7) +
                    wall(-3, 7, 3, 7.2)) +
              people + "places: [{name: out, at: [0, -3], size: [2, 2]}]\nevacuation: {exits: out, alarm: 0}");
    play.run_until([&] { return play.episode.ended(); }, 100);
    const EvacuationState::Exit gate = play.now.evacuation.value_or(EvacuationState()).exits.at(0);
    EXPECT_EQ(gate.people, 75);
    EXPECT_NEAR(gate.flow().value_or(0), 1.148, 0.1 * 1.148);
}

TEST(MeasuredCrowds, TwoCrowdsGetThroughOneGateFromBothSides) {
    for (int seed = 0; seed < 4; ++seed) {
        RandomStream chance(seed, "counterflow");
        std::string people = "people:\n";
        for (int i = 0; i < 30; ++i) {
            const Vec2 start((i % 2 == 0 ? 1 : -1) * (1.5 + 0.2 * i), 3 * chance.uniform() - 1.5);
            people += person_going(start, -start);
        }
        Play play(among(wall(-0.5, 0.25, 0.5, 2) + wall(-0.5, -2, 0.5, -0.25) + wall(-9, 2, 9, 2.2) +
                        wall(-9, -2.2, 9, -2) + wall(9, -2, 9.2, 2) + wall(-9.2, -2, -9, 2)) +
                  people);
        EXPECT_EQ(play.run(90).arrivals().size(), 30U) << seed;
    }
}

TEST(Walking, TwoWhoMeetHeadOnKeepRightWithoutTouching) {
    Play play("people:\n" + person_going({0, 0}, {10, 0}) + person_going({10, 0}, {0, 0}));
    double least_distance = infinity;
    double side = 0;
    play.run(9, [&] {
        const double distance = (play.at(0) - play.at(1)).norm();
        if (distance < least_distance) std::tie(least_distance, side) = std::pair(distance, play.at(0).y());
    });
    EXPECT_GT(least_distance, 0.35);
    EXPECT_LT(side, -0.1);
    EXPECT_EQ(play.arrivals().size(), 2U);
}

TEST(Walking, TheyGetRoundAnyScatteredBoxesAndEnterNone) {
    check_property(8, [] {
        std::string boxes;
        for (int i = 0; i < 5; ++i) {
            boxes += fmt::format("{{box: [{}, 0.2, 1], at: [{}, {}, 0.5], yaw: {}}}, ", any_real(0.5, 3),
                                 any_real(3, 7), any_real(-2, 2), any_real(0, 3));
        }
        Play play(among(boxes) + "people:\n" + person_going({0, 0}, {10, 0}) + person_going({10, 1}, {0, -1}));
        play.run(20, [&] {
            for (const Object& box : play.episode.scenario().world.objects) {
                RC_ASSERT(
                    !box.geom.shape.contains(box.geom.pose.to_local(play.person().position + Vec3(0, 0, 0.5)), 0.08));
            }
        });
        RC_ASSERT(play.arrivals().size() == 2U);
    });
}

TEST(Walking, AnyoneGetsThroughAnyDoorThatFitsThem) {
    check_property(25, [] {
        const double radius = any_real(0.15, 0.28);
        const double half_door = radius + any_real(0.09, 0.15);
        const double middle = any_real(-0.1, 0.1);
        Play play(among(wall(0, middle + half_door, any_real(0.1, 1), 3) + wall(0, -3, 0.3, middle - half_door)) +
                  fmt::format("people: [{{at: [-1.5, {}], goal: [2.5, {}], radius: {}}}]", any_real(-1, 1),
                              any_real(-1, 1), radius));
        RC_ASSERT(play.run(10).person().arrived_at.has_value());
    });
}

TEST(Walking, PacingToAndFroCountsAsStuckButWalkingOnDoesNot) {
    const auto is_stuck_after_a_minute = [](double turns_after) {
        Gait gait;
        Pedestrian self{.velocity = Vec2::UnitX(), .heading = Vec2::UnitX()};
        for (double time = 0; time < 60; time += decision_period) {
            if (self.position.x() > turns_after) self.velocity = -Vec2::UnitX();
            if (self.position.x() < 0) self.velocity = Vec2::UnitX();
            self.position += self.velocity * decision_period;
            gait.note_progress(self, 1, false);
        }
        return gait.is_stuck();
    };
    for (const double metres : {0.3, 0.85, 1.5}) {
        EXPECT_TRUE(is_stuck_after_a_minute(metres)) << metres;
    }
    EXPECT_FALSE(is_stuck_after_a_minute(100));
}

TEST(Walking, ACrateInOneDoorSendsThemToTheOther) {
    Play play(among(wall(4, -9, 4.2, -0.5) + wall(4, 0.5, 4.2, 4) + wall(4, 5, 4.2, 9) +
                    "{box: [0.8, 0.8, 0.8], at: [4.1, 0, 0.4], mass: 9}") +
              "people:\n" + person_going({0, 0}, {8, 0}));
    EXPECT_TRUE(play.run(40).person().arrived_at);
}

TEST(Walking, TheyStepUpAKerbButGoRoundATable) {
    Play play(among("{box: [4, 4, 0.15], at: [9, 0, 0.075]}, {box: [1, 4, 0.05], at: [4, 0, 0.8]}") + "people:\n" +
              person_going({0, 0}, {9, 0}));
    play.run(12);
    EXPECT_NEAR(play.person().position.z(), 0.15, 1e-6);
    EXPECT_THAT(play.person().distance, AllOf(Ge(std::hypot(3.5, 2) + 1 + std::hypot(4.5, 2)), Le(10.8)));
}

TEST(Walking, AGroupKeepsBehindItsLeaderAtTheSlowestPace) {
    Play play(
        "people: [{name: guide, at: [0, 0], goal: [40, 0], speed: 1.6}, {follows: guide, speed: 0.8}, {follows: "
        "guide}]");
    play.run(20);
    EXPECT_THAT(play.at().x(), AllOf(Ge(10), Le(16)));
    for (const std::size_t follower : {1, 2}) {
        EXPECT_THAT(play.at().x() - play.at(follower).x(), AllOf(Ge(0.2), Le(2.5)));
    }
}

TEST(Walking, TheSameSeedGivesTheSameBits) {
    const std::string yaml =
        "places: [{name: yard, at: [0, 0], size: [6, 6]}]\npeople: [{repeat: 20, at: yard, route: [yard], loop: true}]";
    const std::uint64_t first = Play(yaml, 3).run(5).episode.hash();
    EXPECT_NE(Play(yaml, 4).run(5).episode.hash(), first);
    EXPECT_EQ(Play(yaml, 3).run(5).episode.hash(), first);
}

TEST(Walking, ThePhysicsStepDoesNotChangeTheirWay) {
    const auto end_with = [](const std::string& step) {
        return simulate(
                   "people: [{at: [0, 0], goal: [9, 0]}, {at: [9, 0], goal: [0, 0]}]\nduration: 6\ncontrol_rate: "
                   "1\nphysics: {step: " +
                   step + "}")
            ->snapshot()
            .population.people[0]
            .position;
    };
    EXPECT_LT((end_with("0.004") - end_with("0.5")).norm(), 1e-9);
}

TEST(Walking, AWallThatIsAddedByHandIsWalkedRound) {
    Play play("people:\n" + person_going({0, 0}, {10, 0}));
    play.run(1).episode.replace_objects(load(among(wall(5, -3, 5.2, 3)) + "robots: []").world.objects);
    EXPECT_TRUE(play.run(12).person().arrived_at);
    EXPECT_GT(play.person().distance, 11.5);
}

}  // namespace
}  // namespace simrob::host::test

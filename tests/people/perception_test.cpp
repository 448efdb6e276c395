// What people see, are told, remember and forget, and how they find their way by it.
#include "people/fixture.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

using Recollection = Awareness::Recollection;

/// A shop in a closed hall, behind a wall at x = 10 that has a gap at its north end.
std::string hall(const std::string& more_objects = "") {
    return among(wall(-2, -10.2, 22, -10) + wall(-2, 10, 22, 10.2) + wall(-2.2, -10, -2, 10) + wall(22, -10, 22.2, 10) +
                 wall(10, -10, 10.2, 8) + more_objects) +
           "places: [{name: shop, at: [18, -7], size: [3, 3]}]\n";
}

/// Through the gap, at 1.34 m/s.
const double straight_to_shop = (std::hypot(10, 8) + std::hypot(8, 15)) / 1.34;

Source source_of(const std::optional<Recollection>& memory) {
    return memory ? memory->source : Source::start;
}

TEST(Perception, AThingIsSeenExactlyIfItIsNearAheadAndNotBehindAWall) {
    check_property(40, [] {
        const double bearing = any_real(-pi, pi);
        const double distance = any_real(2.5, 12);
        const Vec2 at = distance * Vec2(std::cos(bearing), std::sin(bearing));
        // The wall is from (2, 1) to (2.1, 5).
        const double crossing = at.x() > 2 ? at.y() * 2 / at.x() : -9;
        const double far_crossing = at.x() > 2.1 ? at.y() * 2.1 / at.x() : crossing;
        const bool is_hidden = crossing > 1 && far_crossing < 5;
        const double range = std::hypot(distance, 0.6);
        RC_PRE(std::abs(range - 8) > 0.1 && std::abs(std::abs(bearing) - pi / 3) > 0.02 &&
               std::abs(crossing - 1) > 0.2 && std::abs(far_crossing - 5) > 0.3 && std::abs(at.x() - 2.05) > 0.2);
        const Play play(among(wall(2, 1, 2.1, 5) +
                              fmt::format("{{name: vase, box: [0.1, 0.1, 2], at: [{}, {}, 1]}}", at.x(), at.y())) +
                        "people: [{at: [0, 0], sight: 8, field_of_view: 120deg, likes: {vase: 0.1}}]");
        RC_ASSERT(play.memory_of("vase").has_value() == (range < 8 && std::abs(bearing) < pi / 3 && !is_hidden));
    });
}

TEST(Perception, GlassHidesNothingAndAShutDoorDoes) {
    const auto sees_through = [](const std::string& keys) {
        const Play play(
            among("{name: vase, box: [0.2, 0.2, 1], at: [6, 0, 0.5]}, {name: pane, box: [0.1, 4, 3], at: [3, 0, 1.5]" +
                  keys + "}") +
            "people: [{at: [0, 0], likes: {vase: 0.1}}]");
        return play.memory_of("vase").has_value();
    };
    EXPECT_TRUE(sees_through(", glass: true"));
    EXPECT_FALSE(sees_through(""));
    EXPECT_FALSE(sees_through(", mass: 50"));
}

TEST(Perception, WithoutItsKeysNobodyHasAMind) {
    EXPECT_TRUE(Play(hall() + "people: [{at: [0, 0], goal: shop}]").run(1).now.minds.empty());
}

TEST(Perception, AStrangerSearchesWhereAResidentWalksStraightThere) {
    Play resident(hall() + "people: [{at: [0, 0], goal: shop, sight: 8}]");
    EXPECT_NEAR(resident.time_of_arrival(0, 60), straight_to_shop, 2.5);
    for (const std::uint64_t seed : {1, 2, 3}) {
        Play stranger(hall() + "people: [{at: [0, 0], goal: shop, sight: 8, knows: nothing}]", seed);
        EXPECT_EQ(stranger.run(2).person().activity, Activity::searching);
        EXPECT_FALSE(stranger.memory_of("shop"));
        EXPECT_THAT(stranger.time_of_arrival(0, 400),
                    testing::AllOf(testing::Gt(straight_to_shop + 8), testing::Lt(400)));
        EXPECT_EQ(stranger.place_of(), "shop");
    }
}

TEST(Perception, ASignInformsOnlyThoseWhoSeeItsFace) {
    const auto with_sign = [](const std::string& keys) {
        return hall() + "people: [{at: [0, 0], route: [{wait: 1}, shop], knows: nothing}]\nsignposts: [{shows: shop, " +
               keys + "}]";
    };
    Play reader(with_sign("at: [4, 0], yaw: 180deg"));
    EXPECT_EQ(source_of(reader.memory_of("shop")), Source::sign);
    EXPECT_NEAR(reader.time_of_arrival(0, 60), 1 + straight_to_shop, 2.5);
    EXPECT_FALSE(Play(with_sign("at: [4, 0]")).memory_of("shop")) << "its back";
    EXPECT_FALSE(Play(with_sign("at: [4, 0], yaw: 180deg, range: 3")).memory_of("shop"));
    EXPECT_FALSE(Play(with_sign("at: [12, 0, 1.5], yaw: 180deg")).memory_of("shop")) << "behind the wall";
}

TEST(Perception, AStrangerAsksTheWayOfSomeoneBesideThem) {
    const auto with_local = [](const std::string& at) {
        return hall() + "people: [{at: [0, 0], goal: shop, knows: nothing}, {at: " + at + "}]";
    };
    Play asking(with_local("[0, 0.8]"));
    EXPECT_EQ(source_of(asking.run(1).memory_of("shop")), Source::told);
    EXPECT_NEAR(asking.time_of_arrival(0, 60), straight_to_shop, 3.5);
    EXPECT_FALSE(Play(with_local("[8, -9]")).run(1).memory_of("shop"));
}

TEST(Perception, NewsPassesOnAndIsForgottenAsOldAsItIs) {
    // The first sees the vase, walks away from it, and stands by the second.
    Play play(among(wall(2, -3, 2.2, 3) + "{name: vase, box: [0.2, 0.2, 1], at: [8, 0, 0.5]}") + R"(
profiles: [{name: gossip, memory: 30, likes: {vase: 0.1}}]
people: [{at: [4, 0], profile: gossip, goal: [0, 0.8]}, {at: [0, 0], yaw: 180deg, profile: gossip}])");
    EXPECT_FALSE(play.memory_of("vase", 1));
    const Recollection told = play.run(15).memory_of("vase", 1).value_or(Recollection());
    EXPECT_EQ(told.source, Source::told);
    EXPECT_LT((told.position - Vec3(8, 0, 0)).norm(), 1e-6);
    EXPECT_LT(told.time, 4);
    EXPECT_NEAR(play.run_until([&] { return !play.memory_of("vase", 0) && !play.memory_of("vase", 1); }, 60),
                told.time + 30, 0.7);
}

TEST(Perception, TheyGoToWhereAThingWasAndSearchOnceTheySeeThatItIsGone) {
    Play play(hall("{name: bag, box: [0.4, 0.4, 0.4], at: [18, -7, 0.2], mass: 1}") +
              "people: [{at: [0, 0], knows: bag, sight: 8, route: [{find: bag}]}]");
    play.episode.carry_object(5, {{1, -8, 0.2}});
    play.run_until([&] { return play.person().activity == Activity::searching; }, 60);
    EXPECT_LT((play.at() - Vec2(18, -7)).norm(), 4.1);
    EXPECT_FALSE(play.memory_of("bag").value_or(Recollection()).is_available);
    EXPECT_LT(play.time_of_arrival(0, 400), infinity);
    EXPECT_LT((play.at() - Vec2(1, -8)).norm(), 1.3);
}

TEST(Perception, OneWhoHasForgottenHasToSearchAgain) {
    const auto activity_after_a_minute = [](int memory) {
        Play play(hall() + fmt::format("people: [{{at: [18, -4], yaw: -90deg, knows: nothing, memory: {}, route: [[0, "
                                       "0], {{until: {{time: 60}}}}, shop]}}]",
                                       memory));
        return play.run(62).person().activity;
    };
    EXPECT_EQ(activity_after_a_minute(120), Activity::walking);
    EXPECT_EQ(activity_after_a_minute(20), Activity::searching);
}

TEST(Perception, TheyLearnThatAWayIsClosedOnlyWhenTheySeeIt) {
    // Two gates, of which the near one is closed.
    const auto farthest_south = [](const std::string& keys) {
        Play play(
            among(wall(10, -30, 10.2, -9) + wall(10, -7, 10.2, 7) + wall(10, 9, 10.2, 30)) +
            "places: [{name: gate, at: [10.1, -8], size: [1, 3], open: false}]\npeople: [{at: [0, -1], goal: [20, -1]" +
            keys + "}]");
        double south = 0;
        EXPECT_LT(play.time_of_arrival(0, 60, [&] { south = std::min(south, play.at().y()); }), infinity);
        return south;
    };
    EXPECT_GT(farthest_south(""), -1.1);
    EXPECT_LT(farthest_south(", sight: 4"), -4);
}

}  // namespace
}  // namespace simrob::host::test

// What places do to people's ways and days.
#include "people/fixture.hpp"

namespace simrob::host::test {
namespace {

/// The length of the way past a square of 4 m that lies on the straight line of 12 m.
double way_past(const std::string& square, const std::string& profile = "") {
    Play play("places: [{name: square, at: [6, 0], size: [4, 4], " + square + "}]\nprofiles: [{name: adult, " +
              profile + "}, {name: child}]\npeople: [{profile: adult, at: [0, 0], goal: [12, 0]}]");
    return play.run(14).person().arrived_at ? play.person().distance : infinity;
}

TEST(Places, UsersCostsAndCriteriaWeighOnTheWay) {
    const double round_it = 4 + 2 * std::hypot(4, 2);
    EXPECT_NEAR(way_past("users: adult"), 12, 0.25);
    EXPECT_NEAR(way_past("criteria: {dark: 1}"), 12, 0.25);
    EXPECT_NEAR(way_past("users: child"), round_it, 0.4);
    EXPECT_NEAR(way_past("cost: 5"), round_it, 0.4);
    EXPECT_NEAR(way_past("criteria: {dark: 1}", "avoids: {dark: 4}"), round_it, 0.4);
    EXPECT_NEAR(way_past("hours: [06:00, 07:00]"), round_it, 0.4);
}

TEST(Places, ThoseWhoAvoidCrowdsGoRoundOne) {
    const auto enters = [](const std::string& avoids) {
        Play play("places: [{name: square, at: [6, 0], size: [4, 4]}]\nprofiles: [{name: shy, avoids: {" + avoids +
                  "}}]\npeople: [{profile: shy, at: [0, 0], goal: [12, 0]}, {repeat: 8, at: square}]");
        bool has_entered = false;
        play.run(10, [&] { has_entered = has_entered || play.place_of() == "square"; });
        return has_entered;
    };
    EXPECT_TRUE(enters(""));
    EXPECT_FALSE(enters("crowded: 10"));
}

TEST(Places, NobodyEntersAFullOneOrWhatLiesInIt) {
    Play play(R"(
places: [{name: hall, at: [8, 0], size: [6, 6], capacity: 3}, {name: stall, at: [7, 0], size: [4, 3]}]
people: [{repeat: 8, at: [0, $index - 4], route: [stall, {wait: 3}, [0, $index - 4]]}])");
    int most = 0;
    play.run(70, [&] {
        const auto is_inside = [](const PersonState& one) {
            return (one.position - Vec3(8, 0, 0)).lpNorm<Eigen::Infinity>() < 2.9;
        };
        most = std::max(most, static_cast<int>(std::ranges::count_if(play.now.people, is_inside)));
    });
    EXPECT_EQ(most, 3);
    EXPECT_EQ(play.arrivals().size(), 8U);
}

TEST(Places, ThoseWhoWaitTakeWhicheverHasRoomFirst) {
    Play play(R"(
places: [{name: shop, repeat: 2, at: [5, 6 * $index], size: [3, 3], capacity: 1}]
people:
  - {at: shop_0}
  - {at: shop_1, route: [{wait: 20}, [0, 0]]}
  - {repeat: 3, at: [0, 2 + $index], route: [shop, [0, 8 + $index]]})");
    EXPECT_EQ(play.run(70).arrivals().size(), 4U);
}

TEST(Places, EvenAThinOneIsNotSteppedOver) {
    Play play(
        "places: [{name: line, at: [3, 0], size: [0.1, 60], capacity: 0}]\n"
        "people: [{repeat: 10, at: [0.013 * $index, $index], goal: [6, $index]}]\nworld: {objects: [" +
        wall(-1, -1.2, 7, -1) + wall(-1, 10, 7, 10.2) + wall(-1.2, -1, -1, 10) + "]}");
    EXPECT_TRUE(play.run(8).arrivals().empty());
}

std::string hamlet(const std::string& clock, const std::string& rollouts,
                   const std::string& people = "{profile: child}") {
    return fmt::format(R"(
clock: {}
places:
  - {{name: house, at: [0, 0], size: [3, 3]}}
  - {{name: school, at: [10, 0], size: [3, 3], {}}}
  - {{name: park, at: [5, 8], size: [3, 3]}}
profiles:
  - name: child
    home: house
    home_by: 08:40
    day:
      - {{hours: [08:00, 08:10], go: school, late_after: 2min, else: park}}
      - {{hours: [08:20, 23:00], visit: park, stay: 5h}}
  - {{name: toddler, escort: child, speed: 0.9}}
people: [{}])",
                       clock, rollouts, people);
}

TEST(Routines, TheyKeepTheirHoursAndAreHomeAtNight) {
    Play play(hamlet("07:50", "", "{profile: child}, {profile: toddler}"));
    for (const auto& [minutes, place] :
         {std::pair(1, "house"), {9, "school"}, {9, "school"}, {3, "house"}, {15, "park"}, {13, "house"}}) {
        play.run(60 * minutes);
        EXPECT_EQ(play.place_of(0), place) << play.episode.time();
        EXPECT_EQ(play.place_of(1), place) << play.episode.time();
    }
}

TEST(Routines, WhoeverIsLateOrShutOutGoesElsewhere) {
    EXPECT_EQ(Play(hamlet("08:01", "")).run(60).place_of(), "school");
    EXPECT_EQ(Play(hamlet("08:03", "")).run(60).place_of(), "park");
    EXPECT_EQ(Play(hamlet("08:00", "capacity: 0")).run(40).place_of(), "park");
    EXPECT_EQ(Play(hamlet("08:00", "hours: [09:00, 10:00]")).run(40).place_of(), "park");

    Play closing(hamlet("08:00", "hours: [07:00, 08:01]"));
    EXPECT_EQ(closing.run(55).place_of(), "school");
    EXPECT_EQ(closing.run(25).place_of(), "park");
}

TEST(Routines, OneWhoIsEarlyWaitsForTheDoorsToOpen) {
    Play play(hamlet("07:58:30", "hours: [08:00, 09:00]"));
    EXPECT_EQ(play.run(80).person().activity, Activity::waiting);
    EXPECT_EQ(play.run(20).place_of(), "school");
}

TEST(Routines, TheyLeaveAQueueWhenItsPlaceCloses) {
    Play play(hamlet("08:00", "hours: [07:00, 08:01], use: desk") + R"(
smart_objects: [{name: desk, at: [11, 0], queue: [[11, 0], [10, 0]], states: [{name: away}, {name: seen, done: true}]}])");
    EXPECT_EQ(play.run(50).person().activity, Activity::queueing);
    EXPECT_EQ(play.run(30).place_of(), "park");
}

TEST(Routines, AnEscortDoesNotLeaveADependantOutside) {
    Play play(hamlet("08:00", "capacity: 1", "{profile: child}, {profile: toddler}"));
    play.run(80);
    EXPECT_EQ(play.place_of(0), "park");
    EXPECT_EQ(play.place_of(1), "park");
}

TEST(Guiding, OneWhoIsGuidedGoesWhereTheyAreToldUntilTheyAreLetGo) {
    Play play(among("{box: [2, 2, 2], at: [5, 5, 1]}") + "people: [{at: [0, 0], goal: [8, 0], guided: true}]");
    EXPECT_EQ(play.run(2).at(), Vec2(0, 0));
    EXPECT_THAT(error_of([&] {
                    play.episode.intervene(intervention::Guide{0, Vec3(5, 5, 0)});
                }),
                mentions("cannot get there"));
    play.episode.intervene(intervention::Guide{0, Vec3(0, 3, 0)});
    EXPECT_LT((play.run(6).at() - Vec2(0, 3)).norm(), 0.1);
    play.episode.intervene(intervention::Guide{0});
    EXPECT_TRUE(play.run(9).person().arrived_at);
}

}  // namespace
}  // namespace simrob::host::test

// Alarms, hazards, leaders and those who search. tests/cli/test_rimea.py has the RiMEA cases with crowds.
#include "people/fixture.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

/// From x = 0 to 40, and 3 m wide. There is an exit at each end.
const std::string long_corridor = among(wall(0, -1.7, 40, -1.5) + wall(0, 1.5, 40, 1.7)) + R"(
places: [{name: west, at: [-1, 0], size: [2, 3]}, {name: east, at: [41, 0], size: [2, 3]}]
)";

EvacuationState report_of(const Play& play) {
    return play.now.evacuation.value_or(EvacuationState());
}

EvacuationState finished(Play&& play, double most = 200) {
    play.run_until([&] { return report_of(play).ended.has_value(); }, most);
    return report_of(play);
}

TEST(Evacuation, EachTakesTheNearestExitAndIsCountedThere) {
    Play play(long_corridor +
              "people: [{at: [6.7, 0]}, {at: [13.4, 0]}, {at: [30, 0], speed: 1}]\nevacuation: {exits: [west, east], "
              "alarm: 5}");
    EXPECT_FALSE(report_of(play.run(4.9)).began);
    play.run_until([&] { return play.episode.ended(); }, 30);
    const EvacuationState report = report_of(play);
    EXPECT_EQ(report.began, 5);
    EXPECT_EQ(report.exits[0].people, 2);
    EXPECT_NEAR(report.exits[0].first, 10.2, 0.3);
    EXPECT_NEAR(report.exits[0].flow().value_or(0), 1.0 / 5, 0.01);
    EXPECT_NEAR(report.exits[1].last, 15.2, 0.3);
    EXPECT_NEAR(play.episode.time(), 15.2, 0.4) << "it ends when nobody is left";
    EXPECT_EQ(play.person(0).activity, Activity::gone);
}

TEST(Evacuation, RimeaTestFiveEachSetsOutAtTheirOwnTime) {
    Play play(long_corridor +
              "people: [{repeat: 10, at: [5 + $index, -1 + 2 * ($index % 2)], reaction: 10 + 10 * "
              "$index}]\nevacuation: {exits: west, alarm: 0}");
    for (std::size_t i = 0; i < 10; ++i) {
        EXPECT_NEAR(play.run_until([&] { return play.person(i).activity == Activity::walking; }, 20),
                    10.0 + 10.0 * static_cast<double>(i), 0.11);
    }
}

TEST(Evacuation, RimeaTestTenEachTakesTheExitThatTheyWereGiven) {
    const EvacuationState report = finished(Play(long_corridor + R"(
people: [{repeat: 8, at: [3 + $index, 0], exit: east}, {repeat: 15, at: [20 + $index, 0], exit: west}]
evacuation: {exits: [west, east], alarm: 0})"));
    EXPECT_EQ(report.exits[0].people, 15);
    EXPECT_EQ(report.exits[1].people, 8);
}

TEST(Evacuation, OnlyThoseInTheBuildingLeaveAndTheyGatherAfterwards) {
    Play play(among(wall(0, -1.7, 10, -1.5) + wall(0, 1.5, 10, 1.7)) + R"(
places: [{name: door, at: [-1, 0], size: [2, 3]}, {name: hall, at: [5, 0], size: [10, 3]}, {name: yard, at: [-8, 8], size: [4, 4]}]
people: [{at: [5, 0], route: [[9, 0], [5, 0]], loop: true, knows: door, sight: 3}, {at: [5, 8]}]
rules: [IF 3 seconds have passed THEN the alarm sounds]
evacuation: {exits: door, from: hall, afterwards: yard})");
    EXPECT_EQ(play.run(25).place_of(0), "yard");
    EXPECT_EQ(play.at(1), Vec2(5, 8));
    EXPECT_EQ(report_of(play).exits[0].people, 1);
    EXPECT_FALSE(play.episode.ended());
}

TEST(Evacuation, AClosedExitIsPassedOver) {
    for (const char* keys : {"", ", sight: 5", ", exit: west"}) {
        const EvacuationState report = finished(
            Play(long_corridor + fmt::format("people: [{{at: [10, 0]{}}}]\nevents: [{{when: {{time: 0}}, then: "
                                             "{{close: west}}}}]\nevacuation: {{exits: [west, east], alarm: 1}}",
                                             keys)));
        EXPECT_EQ(report.exits[1].people, 1) << keys;
    }
}

TEST(Hazards, OneSpreadsAtItsSpeedAndRoundWalls) {
    check_property(4, [] {
        const double speed = any_real(0.3, 1);
        const double tip = any_real(2, 5);
        // The wall is along x = 2, and ends at y = tip.
        Play play(among(wall(1.9, -30, 2.1, tip)) + fmt::format(R"(
places: [{{name: out, at: [-25, 25], size: [2, 2]}}]
people: [{{at: [-20, 20]}}]
evacuation: {{exits: out, hazards: [{{name: fire, at: [0, 0], starts: 2, speed: {}}}]}})",
                                                                speed));
        RC_ASSERT(play.run(1.9).now.hazard.empty());
        const double radius = 11;
        const std::vector<std::array<float, 3>> cells = play.run(0.1 + radius / speed).now.hazard;
        const auto way_to = [&](const Vec2& point) {
            const Vec2 corner(2, tip);
            return point.x() < 2 || cross(corner, point) > 0 ? point.norm() : corner.norm() + (point - corner).norm();
        };
        for (const auto& [x, y, z] : cells) {
            RC_ASSERT(way_to({x, y}) < radius + 0.5);
        }
        for (int i = 0; i < 100; ++i) {
            const Vec2 point(any_real(-10, 10), any_real(-10, 10));
            const auto holds_it = [&](const auto& cell) {
                return (Vec2(cell[0], cell[1]) - point).cwiseAbs().maxCoeff() <= 0.2501;
            };
            RC_ASSERT(way_to(point) > radius / 1.09 - 1.5 || std::abs(point.x() - 2) < 0.6 ||
                      std::ranges::any_of(cells, holds_it));
        }
    });
}

TEST(Hazards, WithoutAnAlarmPeopleLeaveOnSeeingItAndAwayFromIt) {
    Play play(long_corridor + R"(
people: [{at: [12, 0]}, {at: [36, 0], sight: 3}]
evacuation: {exits: [west, east], hazards: [{name: fire, at: [6, 0], speed: 0.5, starts: 3}]})");
    EXPECT_EQ(play.run(3).person(0).distance, 0);
    EXPECT_EQ(play.run(4).person(0).emotion, Emotion::fear);
    EXPECT_EQ(play.person(1).distance, 0) << "they know nothing yet";
    const EvacuationState report = finished(std::move(play), 35);
    EXPECT_EQ(report.exits[1].people, 2) << "the second is told by the first, long before it comes into sight";
}

TEST(Hazards, ThoseWhoStayInOneFall) {
    Play play(long_corridor + R"(
people: [{at: [20, 0], guided: true}]
events: [{when: {time: 1}, then: {start: fire}}]
evacuation: {exits: west, hazards: [{name: fire, at: [18, 0], speed: 1, endurance: 5}]})");
    EXPECT_NEAR(play.run_until([&] { return play.person().activity == Activity::fallen; }, 30), 1 + 2 + 5, 0.6);
    EXPECT_EQ(report_of(play).fallen, 1);
    EXPECT_EQ(report_of(play).inside, 0);
}

TEST(Evacuation, DependantsFollowALeaderAndWithoutOneStay) {
    const auto with = [](const std::string& role) {
        return finished(Play(long_corridor + "people: [{at: [24, 0], exit: west, role: " + role + R"(},
  {repeat: 5, at: [25 + $index, 0], role: dependant, knows: nothing, sight: 8}]
evacuation: {exits: [west, east], alarm: 0})"),
                        60);
    };
    EXPECT_EQ(with("leader").exits[0].people, 6) << "though the other exit is nearer";
    EXPECT_EQ(with("none").inside, 5);
}

TEST(Evacuation, ALeaderRousesThoseWhoAreSlowToReact) {
    const EvacuationState report = finished(Play(long_corridor + R"(
people: [{at: [20, 0], role: leader}, {repeat: 4, at: [21 + $index, 0], role: dependant, knows: nothing, reaction: 90}]
evacuation: {exits: west, alarm: 0})"),
                                            60);
    EXPECT_EQ(report.exits[0].people, 5);
}

TEST(Evacuation, OneWhoFollowedADependantLeadsThemOut) {
    for (const std::string role : {"leader", "none"}) {
        const EvacuationState report =
            finished(Play(fmt::format("{}people: [{{name: kid, at: [20, 0], role: dependant, knows: nothing}}, "
                                      "{{follows: kid, role: {}}}]\nevacuation: {{exits: west, alarm: 0}}",
                                      long_corridor, role)),
                     40);
        EXPECT_EQ(report.exits[0].people, 2) << role;
    }
}

TEST(Hazards, ADependantWhoIsAloneFleesWhenOneComesNear) {
    const EvacuationState report = finished(Play(long_corridor + R"(
people: [{at: [20, 0], role: dependant, knows: nothing}]
evacuation: {exits: [west, east], hazards: [{name: fire, at: [14, 0]}]})"));
    EXPECT_EQ(report.exits[1].people, 1);
}

TEST(Evacuation, OneWhoOnlyPassesAnExitIsNotOutAndOneWhoComesInLateHasToLeave) {
    Play play(long_corridor + R"(
people: [{at: [3, 0], sight: 2, route: [west, {wait: 25}, [8, 0], {wait: 100}]}]
evacuation: {exits: west, alarm: 20, hazards: [{name: smoke, at: [39, 0], reach: 1}]})");
    EXPECT_EQ(report_of(play.run(22)).exits[0].people, 0);
    EXPECT_EQ(play.person().activity, Activity::waiting);
    EXPECT_EQ(report_of(play.run(15)).exits[0].people, 1);
}

TEST(Evacuation, StrangersSearchAndALeaderOrASignSavesThemTheSearch) {
    // Six rooms in a row, each with a door to the next. The way out is at the far end of a side passage.
    std::string walls = wall(0, -5.2, 48, -5) + wall(0, 5, 20, 5.2) + wall(21.5, 5, 48, 5.2) + wall(-0.2, -5, 0, 5) +
                        wall(48, -5, 48.2, 5) + wall(19.8, 5, 20, 9) + wall(19.8, 9, 34, 9.2) + wall(21.5, 7, 34, 7.2) +
                        wall(21.5, 5, 21.7, 7);
    for (int room = 1; room < 6; ++room) {
        walls += wall(8 * room, room % 2 == 0 ? -5 : -3.5, 8 * room + 0.2, room % 2 == 0 ? 3.5 : 5);
    }
    const auto mean_time = [&](const std::string& more) {
        double sum = 0;
        for (const std::uint64_t seed : {1, 2, 3}) {
            const EvacuationState report = finished(Play(among(walls) + R"(
places: [{name: out, at: [35, 8.1], size: [2, 2]}]
evacuation: {exits: out, alarm: 0}
people:
  - {repeat: 4, at: [28, -3 + 2 * $index], knows: nothing}
)" + more,
                                                         seed),
                                                    600);
            EXPECT_EQ(report.inside, 0) << more;
            sum += report.ended.value_or(600) / 3;
        }
        return sum;
    };
    const double searching = mean_time("");
    EXPECT_LT(mean_time("  - {at: [30, 0], role: leader, knows: nothing}"), 0.7 * searching);
    EXPECT_LT(mean_time("signposts: [{at: [24.3, 0], shows: out}]"), 0.7 * searching);
}

TEST(Evacuation, MistakesAreRefusedAtTheirLine) {
    const auto refusal = [](const std::string& person, const std::string& last_line) {
        return error_of([&] { const Play play(long_corridor + "people: [{at: [5, 0]" + person + "}]\n" + last_line); });
    };
    EXPECT_THAT(refusal("", "evacuation: {exits: west}"), mentions("test.yaml:6", "nothing would start"));
    EXPECT_THAT(refusal("", "evacuation: {exits: wets, alarm: 0}"), mentions("test.yaml:6", "did you mean west"));
    EXPECT_THAT(refusal("", "evacuation: {exit: west, alarm: 0}"), mentions("test.yaml:6", "did you mean exits"));
    EXPECT_THAT(refusal("", "evacuation: {exits: west, hazards: [{name: fire, at: [500, 0]}]}"),
                mentions("test.yaml:6", "no such floor"));
    EXPECT_THAT(refusal("", "events: [{then: {alarm: true}}]"), mentions("test.yaml:6", "add an `evacuation`"));
    EXPECT_THAT(refusal(", role: leader", ""), mentions("test.yaml:5", "only in an evacuation"));
    EXPECT_THAT(refusal(", exit: east", "evacuation: {exits: west, alarm: 0}"), mentions("test.yaml:5", "`exits`"));
}

}  // namespace
}  // namespace simrob::host::test

// Stairs, floors and lifts.
#include "people/fixture.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

/// Floors 3 m apart, from x = 0 to 10, and a lift at their west edge.
std::string tower(int upper_floors, const std::string& lift_keys = "", const std::string& more_objects = "") {
    std::string heights = "0";
    for (int floor = 1; floor <= upper_floors; ++floor) {
        heights += fmt::format(", {}", 3 * floor);
    }
    return among(fmt::format("{{repeat: {}, box: [10, 10, 0.2], at: [5, 0, 3 * $index + 2.9]}}, {}", upper_floors,
                             more_objects)) +
           fmt::format("lifts: [{{name: lift, at: [-1, 0], floors: [{}]{}}}]\n", heights, lift_keys);
}

/// Up to the first floor's east edge.
const std::string outside_stairs = "{stairs: [5, 2, 3], at: [15, 0], yaw: 180deg}";

double cabin_level(const Play& play) {
    return play.pose_of("lift.cabin").position.z() + 0.05;
}

TEST(Stairs, RimeaTestsTwoAndThreeKeepWeidmannsSpeedsUpAndDown) {
    // A flight of 10 m at 31 degrees.
    const std::string flight = among("{stairs: [8.57, 2, 5.15], at: [0, 0]}, {box: [4, 2, 0.2], at: [10.57, 0, 5.05]}");
    for (const auto& [trip, speed] :
         {std::pair("at: [-3, 0], goal: [11, 0, 5.15]", 0.61), {"at: [11, 0, 5.15], goal: [-3, 0]", 0.69}}) {
        Play play(flight + "people: [{" + trip + "}]");
        double on_the_flight = 0;
        double worst_height = 0;
        EXPECT_LT(play.time_of_arrival(0, 40,
                                       [&] {
                                           const Vec3& feet = play.person().position;
                                           if (feet.x() < 0 || feet.x() > 8.57) return;
                                           on_the_flight += 0.1;
                                           worst_height = std::max(worst_height,
                                                                   std::abs(feet.z() - 0.09 - feet.x() * 5.15 / 8.57));
                                       }),
                  infinity);
        EXPECT_NEAR(8.57 / on_the_flight, speed, 0.05);
        EXPECT_LT(worst_height, 0.09 + 0.18) << "they are never more than a step off";
    }
}

TEST(Floors, APlaceWithAHeightHoldsOnlyThoseOnItsFloor) {
    Play play(tower(2) + R"(
places:
  - {name: building, at: [5, 0], size: [10, 10]}
  - {name: storey, repeat: 3, at: [5, 0, 3 * $index], size: [10, 10], height: 3, capacity: 2}
people: [{at: [5, 0]}, {at: [5, 0, 3]}, {at: storey_2}])");
    EXPECT_EQ(play.place_of(0), "storey_0");
    EXPECT_EQ(play.place_of(1), "storey_1");
    EXPECT_NEAR(play.person(2).position.z(), 6, 1e-3);
    EXPECT_EQ(play.now.places[0].occupants, 3);
    EXPECT_EQ(play.run(1).now.places[1].occupants, 1);
    EXPECT_EQ(play.at(0), Vec2(5, 0)) << "nobody makes way for one who is a floor above";
}

TEST(Lifts, OneIsCalledBoardedAndLeft) {
    Play play(tower(3) + "people: [{at: [6, 0, 3], goal: [6, 0, 9]}]");
    std::vector<Activity> activities;
    const double time = play.time_of_arrival(0, 90, [&] {
        if (activities.empty() || activities.back() != play.person().activity)
            activities.push_back(play.person().activity);
    });
    using enum Activity;
    EXPECT_THAT(activities, testing::ElementsAre(walking, waiting, riding, walking, standing));
    EXPECT_NEAR(play.person().position.z(), 9, 1e-3);
    EXPECT_GT(time, 9 + 9 / 1.34) << "the cabin has to go 9 m, and they have to walk";
    EXPECT_LT(time, 36);
}

TEST(Lifts, AnyCrowdIsDeliveredWithinCapacityAndOnlyThroughOpenDoors) {
    check_property(8, [] {
        const int floors = any_int(1, 5);
        const int capacity = any_int(1, 7);
        std::string people = "people:\n";
        std::vector<double> goals;
        for (int i = any_int(3, 14); i > 0; --i) {
            goals.push_back(3 * any_int(0, floors + 1));
            people += fmt::format("  - {{at: [{}, {}, {}], route: [{{wait: {}}}, [7, {}, {}]]}}\n", any_real(2, 9),
                                  any_real(-4, 4), 3 * any_int(0, floors + 1), any_real(0, 30), any_real(-4, 4),
                                  goals.back());
        }
        Play play(tower(floors, fmt::format(", capacity: {}", capacity)) + people);
        double level = 0;
        play.run_until(
            [&] { return play.arrivals().size() == goals.size(); }, 900,
            [&] {
                RC_ASSERT(std::abs(cabin_level(play) - std::exchange(level, cabin_level(play))) < 0.101);
                RC_ASSERT(std::ranges::count_if(play.now.people, [](const PersonState& one) {
                              return one.position.x() < -0.1 && one.activity == Activity::riding;
                          }) <= capacity);
                for (const PersonState& one : play.now.people) {
                    const bool is_in_shaft = (one.position.head<2>() - Vec2(-1, 0)).cwiseAbs().maxCoeff() < 1;
                    RC_ASSERT(!is_in_shaft || std::abs(one.position.z() - level) < 0.02);
                    if (!is_in_shaft || one.position.x() < -0.2) continue;
                    RC_ASSERT(play.pose_of(fmt::format("lift.door_{}_1", std::lround(level / 3))).position.y() > 0.89);
                }
            });
        for (std::size_t i = 0; i < goals.size(); ++i) {
            RC_ASSERT(play.person(i).arrived_at && std::abs(play.person(i).position.z() - goals[i]) < 0.01);
        }
    });
}

TEST(Lifts, PeopleTakeTheStairsIfThoseAreQuickerOrTheLiftIsNotForThem) {
    const auto rides = [](const std::string& lift_keys, double x) {
        Play play(tower(1, lift_keys, outside_stairs) +
                  fmt::format("profiles: [{{name: staff}}]\npeople: [{{at: [{0}, 3], goal: [{0}, 3, 3]}}]", x));
        bool has_ridden = false;
        EXPECT_LT(
            play.time_of_arrival(0, 90, [&] { has_ridden = has_ridden || play.person().activity == Activity::riding; }),
            infinity);
        return has_ridden;
    };
    EXPECT_TRUE(rides("", 1));
    EXPECT_FALSE(rides("", 9));
    EXPECT_FALSE(rides(", users: staff", 1));
}

TEST(Lifts, AFollowerRidesToo) {
    Play play(tower(2) + "people: [{name: ann, at: [6, 0], goal: [6, 0, 6]}, {follows: ann, repeat: 2}]");
    play.time_of_arrival(0, 90);
    play.run(45);
    EXPECT_LT((play.person(1).position - play.person(0).position).norm(), 2);
    EXPECT_LT((play.person(2).position - play.person(0).position).norm(), 2);
}

TEST(Lifts, NobodyTakesOneAfterAnAlarm) {
    Play play(tower(1, "", outside_stairs) + R"(
places: [{name: street, at: [-6, 0], size: [3, 3]}]
people: [{at: [1, 3, 3]}]
evacuation: {exits: street, alarm: 1})");
    EXPECT_LT(
        play.run_until([&] { return play.episode.ended(); }, 60, [&] { EXPECT_NEAR(cabin_level(play), 0, 0.01); }),
        infinity);
}

TEST(Lifts, ItsDoorsWaitForARobotAndItsReadingSaysWhereItIs) {
    Track track(tower(2) +
                "robots: [{model: pioneer, at: [1.5, 0], yaw: 180deg, sensors: [{name: lift, type: lift}]}]");
    const auto call = [&](double floor) { track.episode.actuate(0, {0, {floor}}); };
    using testing::ElementsAre;
    EXPECT_THAT(track.reading("lift").values, ElementsAre(0, 0, 0, 0, 0));
    call(2);
    EXPECT_THAT(track.run(4).reading("lift").values, ElementsAre(0, 1, 1, 0, 0));
    EXPECT_THAT(track.run(6).reading("lift").values, ElementsAre(0, 2, 0, 1, 0));
    call(0);
    while (track.value("lift", 1) != 0 || track.value("lift", 3) == 0)
        track.run(0.1);
    track.turn(0.75, 0).run(2).turn(0, 0);
    call(1);
    EXPECT_EQ(track.run(15).value("lift", 3), 1) << "it stands in the doorway";
    track.turn(0.5, 0).run(2).turn(0, 0).run(12);
    EXPECT_NEAR(track.pose().position.z(), 3, 0.01);
    EXPECT_NEAR(track.pose().position.x(), -1, 0.15);
    EXPECT_EQ(track.robot().contacts, 0);
}

TEST(Lifts, OneThatCouldNotWorkIsRefusedAtItsLine) {
    const auto refusal = [](const std::string& keys) {
        return error_of([&] {
            const Play play(among("{name: slab, box: [10, 10, 0.2], at: [5, 0, 2.9]}") +
                            "people: [{at: [5, 0]}]\nlifts: [{name: lift, " + keys + "}]");
        });
    };
    EXPECT_EQ(refusal("at: [-1, 0], floors: [0, 3]"), "no error");
    EXPECT_THAT(refusal("at: [2, 0], floors: [0, 3]"), mentions("test.yaml:4", "'slab' is in this lift's shaft"));
    EXPECT_THAT(refusal("at: [-1, 0], floors: [0, 3], yaw: 180deg"),
                mentions("test.yaml:4", "no room to wait", "height of 3 m"));
    EXPECT_THAT(refusal("at: [-1, 0], floors: [0, 3.5]"), mentions("test.yaml:4", "height of 3.5 m"));
    EXPECT_THAT(refusal("at: [-1, 0], floors: [3, 0]"), mentions("test.yaml:4", "from the lowest"));
    EXPECT_THAT(refusal("at: [-1, 0], floors: [0]"), mentions("test.yaml:4", "2 to 30 floors"));
}

}  // namespace
}  // namespace simrob::host::test

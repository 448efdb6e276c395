// Cars and buses: among themselves, at signals and crossings, with passengers, and with robots.
#include "people/fixture.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

/// One lane along y = 0, at 10 m/s. Each car is 4 m long.
std::string straight_road(const std::string& vehicles, const std::string& more = "") {
    return "\ntraffic: {lanes: [{points: [[0, 0], [400, 0]], speed: 10}], vehicles: [" + vehicles + "]" + more + "}\n";
}

std::string car_at(const std::string& name, double x, const std::string& more = "") {
    return fmt::format("{{name: {}, size: [4, 1.8, 1.5], at: [{}, 0]{}}}, ", name, x, more);
}

double x_of(const Play& play, const std::string& name = "car") {
    return play.pose_of(name).position.x();
}

const Vec3 half_car(2, 0.9, 0);

/// By the separating axes of two rectangles.
bool overlap(const Pose& one, const Pose& other, const Vec3& half_one = half_car, const Vec3& half_other = half_car) {
    const auto lies_beside = [](const Pose& seen, const Vec3& own, const Vec3& theirs) {
        return (seen.position.cwiseAbs() - own - seen.rotation.cwiseAbs() * theirs).head<2>().maxCoeff() > 0;
    };
    return !lies_beside(one.relative(other), half_one, half_other) &&
           !lies_beside(other.relative(one), half_other, half_one);
}

TEST(Traffic, ACarKeepsTheLimitAndTheGapOfTheIntelligentDriverModel) {
    Play play(straight_road(car_at("slow", 40, ", speed: 5") + car_at("car", 5, ", time_gap: 2") + car_at("free", 60)));
    const double before = x_of(play.run(25), "free");
    EXPECT_NEAR(x_of(play.run(1), "free") - before, 10, 0.01);
    play.run(30);
    // At a steady 5 m/s of 10, the gap is (2 + 5 * 2) / sqrt(1 - (5 / 10)^4).
    EXPECT_NEAR(x_of(play, "slow") - x_of(play) - 4, 12 / std::sqrt(1 - 1.0 / 16), 0.1);
}

TEST(Traffic, ACarSlowsForABendAndFacesAlongItsLane) {
    Play play("traffic: {lanes: [{points: [[0, 0], [80, 0], [80, 80]], speed: 12}], vehicles: [" + car_at("car", 5) +
              "]}");
    Pose last = play.pose_of("car");
    double hardest = 0;
    play.run_until([&] { return last.position.y() > 20; }, 40,
                   [&] {
                       const Pose now = play.pose_of("car");
                       const Vec3 step = last.to_local(now.position);
                       EXPECT_LT(std::abs(step.y()), 0.1 * step.x() + 1e-6);
                       hardest = std::max(hardest, step.norm() * std::abs(now.yaw() - last.yaw()) / 0.01);
                       last = now;
                   });
    EXPECT_NEAR(last.yaw(), pi / 2, 1e-6);
    EXPECT_NEAR(last.position.x(), 80, 0.05);
    EXPECT_THAT(hardest, testing::AllOf(testing::Gt(1), testing::Lt(2.5))) << "m/s^2 sideways";
}

TEST(Traffic, NobodyPassesARedLightAndAllGoAtGreen) {
    check_property(6, [] {
        const double offset = any_real(0, 30);
        Play play(among(fmt::format(
                      "{{name: light, traffic_light: {{green: 12, amber: 3, red: 15, offset: {}}}, at: [150, -3]}}",
                      offset)) +
                      straight_road("{name: car, repeat: 8, size: [4, 1.8, 1.5]}",
                                    ", signals: [{light: light, at: [150, 0]}]"),
                  any_int(1, 1000));
        std::vector<double> fronts(8, infinity);
        int passed = 0;
        play.run(150, [&] {
            for (int car = 0; car < 8; ++car) {
                const double front = x_of(play, fmt::format("car_{}", car)) + 2;
                if (std::exchange(fronts[car], front) > 150.1 || front <= 150.1) continue;
                RC_ASSERT(std::fmod(play.episode.time() + offset, 30) < 15.2);
                ++passed;
            }
        });
        RC_ASSERT(passed >= 14);
    });
}

TEST(Traffic, AtJunctionsWithoutSignalsNoCarsOverlapAndAllGetThrough) {
    check_property(6, [] {
        const int count = any_int(4, 13);
        const double skew = any_real(-15, 15);
        // Two rings that cross twice, and a lane that leaves one and merges into it again.
        Play play(fmt::format(R"(traffic:
  lanes:
    - {{points: [[40, 0], [60, 0], [60, 50], [0, 50], [0, 0], [15, 0]]}}
    - {{points: [[15, 0], [40, 0]]}}
    - {{points: [[15, 0], [24, -1], [27, -12], [33, -12], [35, 0], [40, 0]], gives_way: true}}
    - {{points: [[30, 25], [90, {}], [90, 80], [30, 80], [30, 25]], gives_way: {}}}
  vehicles: [{{name: car, repeat: {}, size: [4, 1.8, 1.5]}}])",
                              28 + skew / 3, any_int(0, 2) == 0, count),
                  any_int(1, 1000));
        std::vector<Pose> poses(count);
        std::vector<double> moved_at(count);
        play.run(240, [&] {
            for (int car = 0; car < count; ++car) {
                const Pose pose = play.pose_of(fmt::format("car_{}", car));
                if ((std::exchange(poses[car], pose).position - pose.position).norm() > 0.1)
                    moved_at[car] = play.episode.time();
                RC_ASSERT(play.episode.time() - moved_at[car] < 60);
                RC_ASSERT(std::none_of(poses.begin(), poses.begin() + car,
                                       [&](const Pose& other) { return overlap(pose, other); }));
            }
        });
    });
}

/// Two buses and six cars keep moving for five minutes, and none overlaps another.
void expect_buses_and_cars_apart(const std::string& lanes) {
    constexpr int buses = 2;
    constexpr int count = 8;
    Play play(fmt::format("traffic: {{lanes: {}, vehicles: [{{name: bus, repeat: 2, type: bus, size: [10, 2.4, 3]}}, "
                          "{{name: car, repeat: 6, size: [4, 1.8, 1.5]}}]}}",
                          lanes),
              any_int(1, 1000));
    const auto half = [](int i) { return i < buses ? Vec3(5, 1.2, 0) : half_car; };
    std::vector<Pose> poses(count);
    std::vector<double> moved_at(count);
    play.run(300, [&] {
        for (int i = 0; i < count; ++i) {
            const Pose pose = play.pose_of(i < buses ? fmt::format("bus_{}", i) : fmt::format("car_{}", i - buses));
            if ((std::exchange(poses[i], pose).position - pose.position).norm() > 0.1)
                moved_at[i] = play.episode.time();
            RC_ASSERT(play.episode.time() - moved_at[i] < 90);
            for (int j = 0; j < i; ++j) {
                RC_ASSERT(!overlap(pose, poses[j], half(i), half(j)));
            }
        }
    });
}

TEST(Buses, InABendTheyTakeTurnsWithTheLaneBeside) {
    check_property(12, [] {
        const double gap = any_real(2.8, 4);
        const double angle = any_real(40, 130) * degree;
        const Vec2 end = Vec2(80, 0) + 70 * Vec2(std::cos(angle), std::sin(angle));
        const Vec2 inner_end = end + gap * Vec2(-std::sin(angle), std::cos(angle));
        std::array<std::string, 3> inner{fmt::format("[0, {}]", gap),
                                         fmt::format("[{}, {}]", 80 - gap * std::tan(angle / 2), gap),
                                         fmt::format("[{}, {}]", inner_end.x(), inner_end.y())};
        if (any_int(0, 2) > 0) std::ranges::reverse(inner);
        expect_buses_and_cars_apart(fmt::format("[{{points: [[0, 0], [80, 0], [{}, {}]]}}, {{points: [{}, {}, {}]}}]",
                                                end.x(), end.y(), inner[0], inner[1], inner[2]));
    });
}

TEST(Buses, TheyClearCarsAtAJunctionWhereTheyTurnAndInAHairpinBend) {
    check_property(4, [] {
        expect_buses_and_cars_apart(R"([{points: [[-70, -1.5], [-7, -1.5]]}, {points: [[-7, -1.5], [70, -1.5]]},
            {points: [[-7, -1.5], [-1.5, -1.5], [-1.5, -7]]}, {points: [[-1.5, -7], [-1.5, -70]]},
            {points: [[1.5, -70], [1.5, -7]]}, {points: [[1.5, -7], [1.5, 1.5], [-7, 1.5]]},
            {points: [[70, 1.5], [-7, 1.5]]}, {points: [[-7, 1.5], [-70, 1.5]]}])");
        expect_buses_and_cars_apart(
            fmt::format("[{{points: [[0, 0], [120, 0], [120, {0}], [0, {0}]]}}]", any_real(4, 9)));
    });
}

TEST(Traffic, CarsFollowEachOtherUntilAForkHasParted) {
    Play play(R"(traffic:
  lanes: [{points: [[0, 0], [30, 0]]}, {name: slow, points: [[30, 0], [130, 0]], speed: 2}, {points: [[30, 0], [130, 10]], speed: 12}]
  vehicles: [{name: car, repeat: 6, size: [4, 1.8, 1.5]}])");
    play.run(150, [&] {
        for (int pair = 0; pair < 36; ++pair) {
            ASSERT_TRUE(pair / 6 <= pair % 6 || !overlap(play.pose_of(fmt::format("car_{}", pair / 6)),
                                                         play.pose_of(fmt::format("car_{}", pair % 6))));
        }
    });
}

TEST(Traffic, LanesThatWouldNotWorkAsTheyLookAreRefused) {
    const auto refusal = [](const std::string& points) {
        return error_of([&] {
            load("traffic:\n  lanes:\n    - {name: main, points: [[0, 0], [100, 0]]}\n    - {points: " + points + "}");
        });
    };
    EXPECT_EQ(refusal("[[100, 3], [0, 3]]"), "no error");
    EXPECT_THAT(refusal("[[50, -40], [50, 0]]"),
                mentions("test.yaml:4", "ends on 'main'", "two lanes, which meet at (50.0, 0.0)"));
    EXPECT_THAT(refusal("[[-40, 0], [-1, 0]]"), mentions("test.yaml:4", "That is at (0.0, 0.0)"));
    EXPECT_THAT(refusal("[[0, 20], [40, 60], [40, 20], [0, 60]]"), mentions("test.yaml:4", "crosses itself"));
}

TEST(Traffic, TheLaneThatGivesWayWaitsForTheOther) {
    for (const bool east_gives_way : {false, true}) {
        Play play(fmt::format(R"(traffic:
  lanes: [{{points: [[-60, 0], [60, 0]], gives_way: {}}}, {{points: [[0, -60], [0, 60]], gives_way: {}}}]
  vehicles: [{{name: east, size: &size [4, 1.8, 1.5], at: [-50, 0]}}, {{name: north, size: *size, at: [0, -50]}}])",
                              east_gives_way, !east_gives_way));
        play.run_until([&] { return x_of(play, "east") > 0 || play.pose_of("north").position.y() > 0; }, 30);
        EXPECT_EQ(x_of(play, "east") < -4, east_gives_way);
    }
}

TEST(Traffic, CarsGiveWayToSomeoneWhoIsAboutToCross) {
    // The walker gets to the kerb when the car is some 25 m away.
    const auto who_passes_first = [](const std::string& crossings) {
        Play play(straight_road(car_at("car", 5), crossings) + R"(
places: [{name: zebra, at: [100, 0], size: [4, 5]}]
people: [{at: [100, -7], route: [{wait: 7.6}, [100, 7]]}])");
        double nearest = infinity;
        bool is_car_first = false;
        EXPECT_LT(play.time_of_arrival(
                      0, 40,
                      [&] {
                          nearest = std::min(nearest,
                                             ((play.at() - Vec2(x_of(play), 0)).cwiseAbs() - Vec2(2, 0.9)).maxCoeff());
                          is_car_first = is_car_first || (x_of(play) > 100 && play.at().y() < 0);
                      }),
                  infinity);
        EXPECT_GT(nearest, 0.25);
        EXPECT_GT(x_of(play.run(10)), 110);
        return is_car_first ? "car" : "walker";
    };
    EXPECT_STREQ(who_passes_first(", crossings: zebra"), "walker");
    EXPECT_STREQ(who_passes_first(""), "car");
}

TEST(Traffic, ACarStopsForSomeoneWhoStandsInItsLane) {
    Play play(straight_road(car_at("car", 5)) + "people: [{at: [80, 0.5]}]");
    EXPECT_THAT(x_of(play.run(40)) + 2, testing::AllOf(testing::Gt(75), testing::Lt(79.5)));
    EXPECT_EQ(play.at(), Vec2(80, 0.5));
}

std::string bus_line(const std::string& people, int capacity = 30) {
    return straight_road(fmt::format("{{name: bus, type: bus, at: [10, 0], stops: stop, capacity: {}}}", capacity)) +
           "places: [{name: stop, repeat: 3, at: [90 + 120 * $index, -3], size: [5, 2]}]\npeople: [" + people + "]";
}

TEST(Buses, APassengerWaitsBoardsRidesPastAStopAndLeaves) {
    Play play(bus_line("{at: [88, -8], goal: [335, -10], takes_bus: true}, {at: [86, -8], goal: [335, -12]}"));
    std::vector<Activity> activities;
    const double time = play.time_of_arrival(0, 200, [&] {
        if (activities.empty() || activities.back() != play.person().activity)
            activities.push_back(play.person().activity);
        if (play.at().x() < 110 || play.at().x() > 310) return;
        EXPECT_LT(
            (play.at() - play.pose_of("bus").position.head<2>()).cwiseAbs().cwiseQuotient(Vec2(5, 1.2)).maxCoeff(), 1);
    });
    using enum Activity;
    EXPECT_THAT(activities, testing::ElementsAre(walking, waiting, riding, walking, standing));
    EXPECT_LT(time, 110);
    EXPECT_LT(play.person(0).distance, 45);
    EXPECT_LT(play.at(1).x(), 250) << "the other walks";
}

TEST(Buses, ThoseForWhomThereIsNoRoomTakeTheNext) {
    Play play(bus_line("{repeat: 5, at: [86 + $index, -6], goal: [210 + $index, -8], takes_bus: true}", 3));
    std::ptrdiff_t most = 0;
    play.run_until(
        [&] { return play.arrivals().size() == 5; }, 300,
        [&] { most = std::max(most, std::ranges::count(play.now.people, Activity::riding, &PersonState::activity)); });
    EXPECT_EQ(most, 3);
    ASSERT_EQ(play.arrivals().size(), 5U);
    EXPECT_GT(play.arrivals()[3] - play.arrivals()[2], 50);
}

TEST(Buses, FollowersDoNotRideOffWithoutTheirLeader) {
    Play play(
        bus_line("{name: ann, at: [80, -20], goal: [212, -8], takes_bus: true}, {repeat: 3, at: [88 + $index, -4], "
                 "follows: ann}",
                 2));
    play.run(280);
    for (std::size_t person = 0; person < 4; ++person) {
        EXPECT_LT((play.at(person) - Vec2(212, -8)).norm(), 3);
        EXPECT_LT(play.person(person).distance, 80);
    }
}

TEST(Buses, AShortWayIsWalked) {
    Play play(bus_line("{at: [88, -8], goal: [120, -8], takes_bus: true}"));
    EXPECT_NEAR(play.time_of_arrival(0, 60), 32 / 1.34, 1);
}

class InTraffic : public testing::TestWithParam<const char*> {
protected:
    static std::string scene(const std::string& robot, const std::string& vehicles) {
        return straight_road(vehicles) +
               fmt::format("physics: {{engine: {}}}\nrobots: [{{model: pioneer, {}}}]", GetParam(), robot);
    }
};

TEST_P(InTraffic, ARobotSeesACarComeAndTheCarStopsForIt) {
    Track track(scene("at: [60, 0], yaw: 180deg, sensors: [{name: scan, at: [0, 0, 0.5]}]", car_at("car", 5)));
    EXPECT_EQ(track.value("scan", 90), infinity);
    track.run(40);
    EXPECT_NEAR(track.value("scan", 90), 58 - track.episode.snapshot().objects[0].position.x(), 0.1);
    EXPECT_NEAR(track.value("scan", 90), 6.5, 0.7) << "it leaves 6 m for the robot";
    EXPECT_EQ(track.robot().contacts, 0);
}

TEST_P(InTraffic, ARobotThatDrivesIntoACarHasAContact) {
    Track track(scene("at: [21, -2], yaw: 90deg", car_at("car", 20, ", speed: 0.1")));
    track.turn(0.5, 0).run(5);
    EXPECT_GT(track.robot().contacts, 0);
    EXPECT_LT(track.pose().position.y(), -0.9);
}

INSTANTIATE_TEST_SUITE_P(Engines, InTraffic, testing::Values("ode", "kinematic"));

TEST(Traffic, MistakesAreRefusedAtTheirLine) {
    const auto refusal = [](const std::string& vehicles, const std::string& more = "") {
        return error_of([&] {
            const Play play("places: [{name: park, at: [0, 50], size: [5, 5]}]" + straight_road(vehicles, more));
        });
    };
    EXPECT_THAT(refusal("{at: [50, 20]}"), mentions("test.yaml:2", "20.0 m from the nearest lane"));
    EXPECT_THAT(refusal("{repeat: 2, at: [50, 0]}"), mentions("test.yaml:2", "does not fit"));
    EXPECT_THAT(refusal("{repeat: 90}"), mentions("test.yaml:2", "no room"));
    EXPECT_THAT(refusal("{type: tram}"), mentions("test.yaml:2", "car, bus"));
    EXPECT_THAT(refusal("{stops: park}"), mentions("test.yaml:2", "only a bus"));
    EXPECT_THAT(refusal("{type: bus, stops: park}"), mentions("test.yaml:2", "to the kerb"));
    EXPECT_THAT(refusal("{route: high_street}"), mentions("test.yaml:2", "unknown lane"));
    EXPECT_THAT(refusal("", ", crossings: park"), mentions("test.yaml:2", "no lane passes"));
    EXPECT_THAT(refusal("", ", signals: [{light: red, at: [9, 0]}]"), mentions("test.yaml:2", "unknown traffic light"));
}

}  // namespace
}  // namespace simrob::host::test

#include <simrob/navigation/pose_planner.hpp>
#include <simrob/navigation/reeds_shepp.hpp>
#include <simrob/navigation/scan_map.hpp>

#include "support/property.hpp"

namespace simrob::navigation {
namespace {

using host::test::any_int;
using host::test::any_real;
using host::test::check_property;
using Status = PosePlanner::Status;

/// 4 x 2 m, with its origin 1 m from the back.
SimrobRobot vehicle_of(double turning_radius) {
    SimrobRobot robot{};
    robot.command_forms = turning_radius > 0 ? SIMROB_STEER : SIMROB_TURN;
    robot.drive = "ackermann";
    robot.min_x = robot.min_y = -1;
    robot.max_x = 3;
    robot.max_y = 1;
    robot.swing_radius = std::hypot(3, 1);
    robot.wheelbase = turning_radius;
    robot.max_steer = M_PI / 4;
    return robot;
}

Pose any_flat_pose(double reach) {
    return {{any_real(-reach, reach), any_real(-reach, reach)}, any_real(-M_PI, M_PI)};
}

bool is_same_pose(const Pose& a, const Pose& b) {
    return (a.at - b.at).norm() < 1e-6 && (a.ahead - b.ahead).norm() < 1e-6;
}

/// Points along a line through the corners.
std::vector<Vec> fence(const std::vector<Vec>& corners) {
    std::vector<Vec> points;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        const int count = 1 + static_cast<int>((corners[i] - corners[i - 1]).norm() / 0.025);
        for (int step = 0; step <= count; ++step) {
            points.push_back(corners[i - 1] + 1.0 * step / count * (corners[i] - corners[i - 1]));
        }
    }
    return points;
}

/// By trying every point at many poses.
double least_margin(const std::vector<Vec>& points, const Pose& from, const Arc& arc, int samples) {
    double least = HUGE_VAL;
    for (int sample = 0; sample <= samples; ++sample) {
        const Pose pose = from.after(arc.distance * sample / samples, arc.turn * sample / samples);
        for (const Vec point : points) {
            const Vec seen = pose.to_inner(point);
            least = std::min(least, std::max(std::abs(seen.x - 1) - 2, std::abs(seen.y) - 1));
        }
    }
    return least;
}

Status finish(PosePlanner& planner, long work = 20'000) {
    Status status = Status::searching;
    while (status == Status::searching) {
        status = planner.search(work);
    }
    return status;
}

/// Plans, and checks that the path can be driven, ends at the goal and keeps the margins that it states.
Arcs checked_path(double turning_radius, const std::vector<Vec>& points, const Pose& start, const Pose& goal) {
    PosePlanner planner(Footprint(vehicle_of(turning_radius)), Obstacles(points), start, goal);
    EXPECT_EQ(finish(planner), Status::found);
    Pose pose = start;
    for (const Arc& arc : planner.path()) {
        EXPECT_LE(std::abs(arc.turn) * turning_radius, std::abs(arc.distance));
        EXPECT_GT(arc.margin, 0);
        EXPECT_GE(least_margin(points, pose, arc, 8), arc.margin - 1e-9);
        pose = pose.after(arc.distance, arc.turn);
    }
    EXPECT_TRUE(is_same_pose(pose, goal));
    return planner.path();
}

/// For the car at the origin. It is `spare` longer than the car, and 0.25 m deeper.
std::vector<Vec> parallel_slot(double spare) {
    const double back = -1 - spare / 2;
    const double front = 3 + spare / 2;
    return fence({{-8, 1}, {back, 1}, {back, -1.25}, {front, -1.25}, {front, 1}, {10, 1}});
}

TEST(ReedsShepp, HasTheLengthsThatGeometryGives) {
    const auto shortest = [](const Pose& to) { return length_of(reeds_shepp_paths({}, to, 2).front()); };
    EXPECT_NEAR(shortest({}), 0, 1e-9);
    EXPECT_NEAR(shortest({{-5, 0}, 0}), 5, 1e-9);
    EXPECT_NEAR(shortest({{2, 5}, M_PI / 2}), M_PI + 3, 1e-9);  // a quarter circle, and straight on
    EXPECT_NEAR(shortest({{0, 0}, M_PI}), 2 * M_PI, 1e-9);      // a three-point turn, all at full lock
}

TEST(ReedsShepp, EveryPathEndsAtTheGoalAndNoDriveIsShorter) {
    check_property(3000, [] {
        // The drive is any arcs at all, or like one of the shortest patterns, with equal or right angles.
        const Pose start = any_flat_pose(5);
        const double radius = any_real(0.5, 4);
        const double angle = any_real(0, 1.5);
        Arcs drive;
        for (int count = any_int(1, 6); count > 0; --count) {
            const double turn = std::array{any_real(0, 1.5), any_real(0, 0.4), angle, M_PI / 2}.at(any_int(0, 4));
            const double direction = any_int(0, 2) == 0 ? 1 : -1;
            drive.push_back({direction * radius * turn, any_int(-1, 2) * turn});
        }
        const Pose goal = end_of(drive, start);
        const std::vector<Arcs> paths = reeds_shepp_paths(start, goal, radius);
        RC_ASSERT(length_of(paths.at(0)) <= length_of(drive) + 1e-6);
        RC_ASSERT(std::abs(length_of(paths[0]) - length_of(reeds_shepp_paths(goal, start, radius).at(0))) < 1e-6);
        for (const Arcs& path : paths) {
            RC_ASSERT(is_same_pose(end_of(path, start), goal));
            for (const Arc& arc : path) {
                RC_ASSERT(std::abs(arc.curvature()) * radius < 1 + 1e-9);
            }
        }
    });
}

TEST(ReedsShepp, BiarcsAndTurnsOnTheSpotEndAtTheGoal) {
    const Arcs lane_change = biarc({}, {{8, 4}, 0}, 4).value_or(Arcs());  // two arcs of a 3-4-5 triangle
    ASSERT_EQ(lane_change.size(), 2U);
    EXPECT_NEAR(lane_change[0].curvature(), 0.2, 1e-9);
    EXPECT_FALSE(biarc({}, {{8, 4}, 0}, 6));
    check_property(300, [] {
        const Pose start = any_flat_pose(5);
        const Pose goal = any_flat_pose(5);
        std::vector<Arcs> paths = turn_drive_turn_paths(start, goal);
        if (const std::optional<Arcs> gentle = biarc(start, goal, 0.5)) paths.push_back(*gentle);
        for (const Arcs& path : paths) {
            RC_ASSERT(is_same_pose(end_of(path, start), goal));
        }
    });
}

TEST(Obstacles, AgreeWithTryingEveryPointAtManyPoses) {
    check_property(300, [] {
        const Footprint body(vehicle_of(3));
        const Pose from = any_flat_pose(3);
        const double margin = any_real(0, 0.3);
        std::vector<Vec> points;
        for (int count = any_int(1, 40); count > 0; --count) {
            const Vec point = any_flat_pose(10).at;
            if (least_margin({point}, from, {}, 1) > margin) points.push_back(point);
        }
        const Obstacles obstacles(points);
        RC_ASSERT(std::abs(obstacles.margin_at(body, from, 99) - std::min(least_margin(points, from, {}, 1), 99.0)) <
                  1e-9);

        const int kind = any_int(0, 4);
        const Arc arc{kind == 0 ? 0 : any_real(-8, 8), kind == 1 ? 0 : any_real(-3, 3)};
        const double share = obstacles.free_share(body, from, arc, margin);
        RC_ASSERT(least_margin(points, from, arc.part(share), 200) > margin - 1e-6);
        RC_ASSERT(share == 1 || least_margin(points, arc.part(share).end_from(from), {}, 1) < margin + 1e-6);
    });
}

TEST(Obstacles, ASteeredTyreSticksOut) {
    SimrobRobot robot = vehicle_of(2.5);
    robot.track = 1.8;
    robot.wheel_radius = 0.4;
    // The inner wheel turns by atan(2.5 / (3.4 - 0.9)) = 45 degrees, and so reaches 0.9 + sqrt((0.4² + 0.1²) / 2).
    const auto is_free = [&](double y, double turn) {
        return Obstacles(std::vector{Vec{2.8, y}}).free_share(Footprint(robot), {}, {3.4e-4, turn}, 0) == 1;
    };
    EXPECT_FALSE(is_free(1.185, 1e-4));
    EXPECT_TRUE(is_free(1.2, 1e-4));
    EXPECT_TRUE(is_free(1.185, -1e-4)) << "the outer wheel turns less";
    EXPECT_TRUE(is_free(1.01, 0));
}

TEST(Obstacles, TheOutlineOfACellHasItsCornersAndFacesOutwards) {
    OccupancyGrid map({Pose({10, 20}, M_PI / 2), 1, 3, 3}, Occupancy::free);
    map[{0, 1}] = Occupancy::unknown;  // x from 8 to 9, y from 20 to 21
    const std::vector<SurfacePoint> outline = outline_of(map, 0.3);
    EXPECT_EQ(outline.size(), 16U);
    for (const auto& [at, normal] : outline) {
        EXPECT_NEAR((at - Vec{8.5, 20.5}).dot(normal), 0.5, 1e-9);
    }
    for (const Vec corner : {Vec{8, 20}, Vec{9, 20}, Vec{8, 21}, Vec{9, 21}}) {
        EXPECT_TRUE(Obstacles(outline).nearest(corner, 1e-9));
    }
}

TEST(PosePlanner, ShufflesIntoASlotAndOutAgain) {
    const Pose road({5, 3}, 0);
    checked_path(3, parallel_slot(0.9), road, {});
    checked_path(3, parallel_slot(1.5), {}, road);
}

TEST(PosePlanner, KeepsWideMarginsAndDoesNotShuffleWhereThereIsRoom) {
    const Arcs path = checked_path(3, parallel_slot(4), {{7, 3}, 0}, {{-1.5, 0.3}, 0});
    EXPECT_LT(length_of(path), 12);
    for (const Arc& arc : path) {
        EXPECT_GE(arc.margin, 0.2);
    }
}

TEST(PosePlanner, ARobotThatTurnsOnTheSpotTurnsBeforeItEntersADeadEnd) {
    const std::vector<Vec> dead_end = fence({{6, 1.3}, {-1.5, 1.3}, {-1.5, -1.3}, {6, -1.3}});
    EXPECT_LT(checked_path(0, dead_end, {{12, 2}, M_PI}, {}).back().distance, 0);
}

TEST(PosePlanner, FindsAWayAmongPostsThatLeaveRoomForSomeDrive) {
    check_property(6, [] {
        Arcs drive;
        for (int i = 0; i < 4; ++i) {
            const double distance = any_real(2, 4) * (any_int(0, 4) == 0 ? -1 : 1);
            drive.push_back({distance, distance * any_real(-0.28, 0.28)});
        }
        std::vector<Vec> posts(1000);
        std::ranges::generate(posts, [] { return any_flat_pose(14).at; });
        Pose pose;
        for (const Arc& arc : drive) {
            std::erase_if(posts, [&](Vec post) { return least_margin({post}, pose, arc, 60) < 0.15; });
            pose = arc.end_from(pose);
        }
        checked_path(3, posts, {}, pose);
    });
}

TEST(PosePlanner, GivesTheSamePathHoweverTheWorkIsDivided) {
    const auto length = [](long work) {
        PosePlanner planner(Footprint(vehicle_of(3)), Obstacles(parallel_slot(4)), {{7, 3}, 0}, {{0, 0.3}, 0});
        EXPECT_EQ(finish(planner, work), Status::found);
        return length_of(planner.path());
    };
    EXPECT_EQ(length(7), length(1'000'000));
}

TEST(PosePlanner, SaysWhenThereIsNoWay) {
    const auto status = [](const std::vector<Vec>& points, const Pose& goal) {
        PosePlanner planner(Footprint(vehicle_of(3)), Obstacles(points), {}, goal);
        return finish(planner);
    };
    const std::vector<Vec> pen = fence({{-1.06, -1.03}, {3.06, -1.03}, {3.06, 1.03}, {-1.06, 1.03}, {-1.06, -1.03}});
    EXPECT_EQ(status(pen, {{20, 0}, 0}), Status::blocked);
    EXPECT_EQ(status(pen, {{1, 0}, 0}), Status::blocked);
    EXPECT_EQ(status(pen, {{2, 0}, M_PI}), Status::exhausted) << "it fits either way round, but cannot turn";
}

TEST(ScanMap, KeepsThePoseAndTheWallsExactWithNoisyEchoesAndWrongOdometry) {
    SimrobSensor laser{};
    laser.kind = "laser";
    laser.sigma = 0.02;
    const SimrobSensor* const sensors = &laser;
    SimrobRobot robot = vehicle_of(3);
    robot.sensors = &sensors;
    robot.sensor_count = 1;
    robot.speed_noise = 0.03;
    ScanMap map(robot);
    Random random(1);
    std::normal_distribution<double> noise(0, laser.sigma);
    Pose truth;
    for (int step = 0; step < 200; ++step) {  // round a circle, in a room of 16 x 16 m
        const double moves = step > 0 ? 1 : 0;
        truth = truth.after(0.1 * moves, 0.04 * moves);
        Sweep scan{{}, 0, 0, true, true, M_PI / 180, 0, 30, laser.sigma, {}};
        scan.ranges.resize(360);
        for (std::size_t beam = 0; beam < scan.ranges.size(); ++beam) {
            const Vec along = truth.turn_out(towards(scan.bearing(beam)));
            scan.ranges[beam] = noise(random) + std::min((std::copysign(8, along.x) - truth.at.x) / along.x,
                                                         (std::copysign(8, along.y) - truth.at.y) / along.y);
        }
        map.update(Pose().after(0.103 * moves, 0.039 * moves), {scan});
    }
    EXPECT_LT((map.pose().at - truth.at).norm(), 0.02) << "the odometry is 11 degrees off by now";
    EXPECT_LT(std::abs(truth.to_inner(map.pose()).yaw()), 0.003);
    double squares = 0;
    const std::vector<Vec> points = map.points(HUGE_VAL);
    for (const Vec point : points) {
        squares += std::pow(std::max(std::abs(point.x), std::abs(point.y)) - 8, 2);
    }
    EXPECT_LT(std::sqrt(squares / static_cast<double>(points.size())), laser.sigma / 2);
}

}  // namespace
}  // namespace simrob::navigation

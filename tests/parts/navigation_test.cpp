#include <numeric>
#include <simrob/navigation/a_star.hpp>
#include <simrob/navigation/car_planner.hpp>
#include <simrob/navigation/live_map.hpp>
#include <simrob/navigation/particle_filter.hpp>

#include "support/property.hpp"

namespace simrob::navigation {
namespace {

using host::test::any_int;
using host::test::any_real;
using host::test::check_property;

/// 10 x 10 m, with walls wherever `is_wall` says.
template <typename IsWall>
OccupancyGrid square_floor(double cell_size, IsWall is_wall) {
    const int cells = static_cast<int>(std::lround(10 / cell_size));
    OccupancyGrid map({{}, cell_size, cells, cells}, Occupancy::free);
    map.around({5, 5}, 6,
               [&](Cell cell) { map[cell] = is_wall(map.centre_of(cell)) ? Occupancy::occupied : Occupancy::free; });
    return map;
}

Footprint body_of(double length, double width, double turning_radius) {
    SimrobRobot robot{};
    robot.command_forms = turning_radius > 0 ? SIMROB_STEER : SIMROB_TURN;
    robot.min_x = -length / 4;
    robot.max_x = 3 * length / 4;
    robot.min_y = -width / 2;
    robot.max_y = width / 2;
    robot.swing_radius = std::hypot(robot.max_x, width / 2);
    robot.wheelbase = turning_radius;
    robot.max_steer = M_PI / 4;
    return Footprint(robot);
}

TEST(NavigationPose, AQuarterCircleEndsWhereGeometrySays) {
    const Pose end = Pose({1, 2}, M_PI / 2).after(M_PI, M_PI / 2);  // radius 2, to the left
    EXPECT_NEAR(end.at.x, -1, 1e-12);
    EXPECT_NEAR(end.at.y, 4, 1e-12);
    EXPECT_NEAR(std::abs(end.yaw()), M_PI, 1e-12);
    EXPECT_NEAR(end.to_inner(Vec{-2, 4}).x, 1, 1e-12);
}

TEST(DistanceField, AgreesWithTryingEveryPairOfCells) {
    check_property(40, [] {
        OccupancyGrid map({{}, 0.1, any_int(1, 14), any_int(2, 14)}, Occupancy::free);
        for (Occupancy& cell : map.values) {
            if (any_int(0, 7) == 0) cell = any_int(0, 2) == 0 ? Occupancy::occupied : Occupancy::unknown;
        }
        map.values.front() = Occupancy::occupied;
        map.values.back() = Occupancy::free;
        const DistanceField field = distances_to_walls(map);
        map.around({}, 2, [&](Cell here) {
            const bool is_free = map[here] == Occupancy::free;
            double nearest = HUGE_VAL;
            map.around({}, 2, [&](Cell other) {
                if ((map[other] == Occupancy::free) != is_free)
                    nearest = std::min(nearest, (map.centre_of(other) - map.centre_of(here)).norm() - 0.05);
            });
            RC_ASSERT(std::abs(field[here] - (is_free ? nearest : -nearest)) < 1e-5);
        });
    });
}

TEST(DistanceField, ARayStopsAtAWallOneCellThick) {
    const DistanceField field = distances_to_walls(square_floor(0.05, [](Vec at) { return at.x > 8 && at.x < 8.05; }));
    check_property(200, [&] {
        const Vec from{any_real(4, 7.9), 5};
        const double bearing = any_real(-0.8, 0.8);
        RC_ASSERT(std::abs(cast_ray(field, from, towards(bearing), 20) - (8 - from.x) / std::cos(bearing)) < 0.06);
    });
    EXPECT_EQ(cast_ray(field, {5, 5}, {-1, 0}, 20), 20);
}

TEST(Occupancy, CuttingKeepsEveryWallInItsPlace) {
    // 4 x 2 cells of half a metre, turned a quarter: the wall is the third cell of the first row.
    const OccupancyGrid map = unpack_map({4, 2, 0.5, 10, 20, M_PI / 2, 0, 2, 1, 1, 0, 4, -1, 1});
    for (const double cell_size : {0.5, 0.1, 1.0}) {
        const OccupancyGrid cut = cut_out(map, {{15, 20}}, 1, cell_size);
        EXPECT_NEAR(cut.cell_size, cell_size, 1e-9);
        EXPECT_EQ(cut.at({9.51, 21.01}, Occupancy::free), Occupancy::occupied);
        EXPECT_EQ(cut.at({9.99, 21.49}, Occupancy::free), Occupancy::occupied);
        EXPECT_EQ(cut.at({9.75, 20.99}, Occupancy::unknown), Occupancy::free);
        EXPECT_EQ(cut.at({15, 20}, Occupancy::unknown), Occupancy::free);
        EXPECT_NE(cut.at({9.25, 21.75}, Occupancy::free), Occupancy::free);
    }
    EXPECT_THROW(cut_out({}, {{0, 0}, {5000, 5000}}, 1, 0.05), std::invalid_argument);
}

TEST(AStar, GoesThroughTheGapThatFitsAndNoLongerThanItMust) {
    // The gap on the straight line is 0.3 m wide, and the other 1.6 m.
    const auto is_wall = [](Vec at) {
        return std::abs(at.x - 5) < 0.05 && std::abs(at.y - 2) > 0.15 && std::abs(at.y - 6) > 0.8;
    };
    const DistanceField field = distances_to_walls(square_floor(0.05, is_wall));
    const Toll toll(body_of(0.3, 0.4, 0));
    for (const Grid<float>& guide : {Grid<float>(), costs_to({8, 2}, field, toll)}) {
        const Path path = smoothed(find_way({2, 2}, {8, 2}, field, toll, guide), field, toll);
        const double past_the_jamb = 2 * std::hypot(3, 3.2 + 0.2);
        EXPECT_GT(path.length(), past_the_jamb);
        EXPECT_LT(path.length(), 1.15 * past_the_jamb);
        EXPECT_LT((path.points().back() - Vec{8, 2}).norm(), 1e-9);
        for (const Vec point : path.sample(0, path.length(), 0.02)) {
            EXPECT_GT(interpolate(field, point), 0.3);
        }
    }
    EXPECT_TRUE(find_way({2, 2}, {8, 2}, field, Toll(body_of(1, 1.6, 0)), {}).is_empty());
}

TEST(CarPlanner, ReversesOutOfADeadEndWithinItsTurningCircle) {
    // It faces the end of an alley that is 1 m wide and 4 m deep.
    const DistanceField field = distances_to_walls(
        square_floor(0.05, [](Vec at) { return at.x > 5 && (at.x > 9 || std::abs(at.y - 5) > 0.5); }));
    const Footprint car = body_of(0.8, 0.5, 1);
    const Vec goal{2, 8};
    const std::vector<Leg> legs =
        find_car_way(Pose({8, 5}, 0), 0, goal, 0.1, car, field, costs_to(goal, field, Toll(car)));
    ASSERT_FALSE(legs.empty());
    EXPECT_EQ(legs.front().direction, -1);
    EXPECT_LT((legs.back().path.points().back() - goal).norm(), 0.1);
    for (const Leg& leg : legs) {
        const std::vector<Vec>& points = leg.path.points();
        for (std::size_t i = 1; i + 1 < points.size(); ++i) {
            const Vec before = points[i] - points[i - 1];
            const Vec after = points[i + 1] - points[i];
            EXPECT_LT(std::abs(wrapped(after.bearing() - before.bearing())) / after.norm(), 1.0);
            EXPECT_TRUE(points[i].x < 5 || std::abs(points[i].y - 5) < 0.25);
        }
    }
}

TEST(ParticleFilter, SettlesOnTheGuessThatFitsTheScan) {
    // From (3, 5), facing +x, a wall at x = 8 is at 5 / cos(bearing).
    const DistanceField field = distances_to_walls(square_floor(0.05, [](Vec at) { return at.x > 8; }));
    Sweep scan{.beam_step = 0.05, .max_range = 20, .ranges = std::vector<double>(21)};
    for (std::size_t beam = 0; beam < scan.ranges.size(); ++beam) {
        scan.ranges[beam] = 5 / std::cos(scan.bearing(beam));
    }
    Random random(1);
    ParticleFilter filter({Pose({3.2, 5}, 0.05), Pose({6, 5}, 0), Pose({3, 5}, 2)}, {0.2, 0.05}, 600, random);
    for (int update = 0; update < 6; ++update) {
        filter.move({}, {0.01, 0.005}, random);
        filter.weigh(Observation({scan}, field, 0.05), 10);
        filter.resample(600, random);
    }
    const ParticleFilter::Estimate estimate = filter.estimate(1);
    EXPECT_GT(estimate.share, 0.95);
    EXPECT_NEAR(estimate.pose.at.x, 3, 0.04);
    EXPECT_NEAR(estimate.pose.yaw(), 0, 0.02);
}

TEST(LiveMap, MarksWhatAScanHitsAndRemovesWhatItSeesPast) {
    const SimrobSensor laser{.max_range = 10};
    const SimrobSensor* sensors = &laser;
    const Lookout lookout(SimrobRobot{.sensor_count = 1, .sensors = &sensors});
    LiveMap map(distances_to_walls(square_floor(0.05, [](Vec) { return false; })), 0.4, 1);
    const Pose pose({5, 5}, M_PI / 2);
    Sweep scan{.is_new = true, .beam_step = 0.02, .max_range = 10, .ranges = std::vector<double>(101, 10)};
    scan.ranges[50] = 2;
    map.update(pose, {scan}, lookout, {});
    EXPECT_NEAR(interpolate(map.clearance(), {5.5, 7}), 0.5, 0.01);

    scan.ranges[50] = 10;
    map.update(Pose({5, 5}, -M_PI / 2), {scan}, lookout, {});
    EXPECT_EQ(map.marks().size(), 1) << "it is behind the robot";
    map.update(pose, {scan}, lookout, {});
    map.tidy();
    EXPECT_GT(interpolate(map.clearance(), {5, 7}), 1);
}

}  // namespace
}  // namespace simrob::navigation

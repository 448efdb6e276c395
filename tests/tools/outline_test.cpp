#include "tools/report/outline.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/model/random.hpp"

namespace simrob::host::test {
namespace {

Outline random_walk(RandomStream& chance) {
    Outline points{Vec2::Zero()};
    while (points.size() < 40) {
        points.emplace_back(points.back() + Vec2(chance.normal(), chance.normal()));
    }
    return points;
}

TEST(Outline, AHullHasOnlyGivenPointsAndAllOthersOnOneSide) {
    RandomStream chance(1, "hulls");
    for (int trial = 0; trial < 50; ++trial) {
        const Outline points = random_walk(chance);
        const Outline hull = convex_hull_of(points);
        ASSERT_GE(hull.size(), 3U);
        for (std::size_t i = 0; i < hull.size(); ++i) {
            EXPECT_EQ(std::ranges::count(points, hull[i]), 1);
            const Vec2 edge = hull[(i + 1) % hull.size()] - hull[i];
            const auto side = [&](const Vec2& point) { return Vec2(-edge.y(), edge.x()).dot(point - hull[i]); };
            EXPECT_TRUE(std::ranges::all_of(points, [&](const Vec2& point) { return side(point) > -1e-9; }) ||
                        std::ranges::all_of(points, [&](const Vec2& point) { return side(point) < 1e-9; }));
        }
    }
}

TEST(Outline, ASimplifiedLineStaysNearEveryPoint) {
    RandomStream chance(1, "lines");
    for (int trial = 0; trial < 50; ++trial) {
        const Outline points = random_walk(chance);
        const Outline line = simplified(points, 1);
        EXPECT_LT(line.size(), points.size());
        for (const Vec2& point : points) {
            double nearest = infinity;
            for (std::size_t i = 1; i < line.size(); ++i) {
                for (int step = 0; step <= 200; ++step) {
                    nearest = std::min(nearest, (line[i - 1] + (line[i] - line[i - 1]) * step / 200 - point).norm());
                }
            }
            EXPECT_LT(nearest, 1.01);
        }
    }
}

}  // namespace
}  // namespace simrob::host::test

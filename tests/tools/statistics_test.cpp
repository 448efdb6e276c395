#include "tools/report/statistics.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace simrob::host::test {
namespace {

// The examples of Newcombe, Statistics in Medicine 17 (1998), 857-872.
TEST(Statistics, WilsonsIntervalMatchesPublishedExamples) {
    EXPECT_NEAR(estimate_share(81, 263).low, 0.2553, 1e-4);
    EXPECT_NEAR(estimate_share(81, 263).high, 0.3662, 1e-4);
    EXPECT_NEAR(estimate_share(0, 20).low, 0, 1e-12);
    EXPECT_NEAR(estimate_share(0, 20).high, 0.1611, 1e-4);
}

TEST(Statistics, AMeansIntervalUsesStudentsT) {
    const Spread spread = simrob::host::spread_of({4, 1, 3, 2});
    EXPECT_EQ(spread.median, 2.5);
    EXPECT_NEAR(spread.deviation, std::sqrt(5.0 / 3), 1e-12);
    EXPECT_NEAR(spread.mean.high - 2.5, 3.1824 * std::sqrt(5.0 / 12), 1e-3);
    EXPECT_TRUE(std::isnan(simrob::host::spread_of({1}).mean.high));
}

TEST(Statistics, OnlyPairsThatDifferCountTowardsMcNemarsTest) {
    const PairedShares shares{.pairs = 100, .gained = 8, .lost = 1};
    EXPECT_NEAR(shares.p_value(), 2 * (1 + 9) / 512.0, 1e-12);
    EXPECT_NEAR(shares.difference().value, 0.07, 1e-12);
    // With half a pair added to each of the four cells.
    EXPECT_NEAR(shares.difference().high, (7 + 1.96 * std::sqrt(10 - 49 / 102.0)) / 102, 1e-4);
    EXPECT_EQ((PairedShares{.pairs = 5}.p_value()), 1);
}

}  // namespace
}  // namespace simrob::host::test

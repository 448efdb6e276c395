// A target whose seeds are all refused would never get past its parser's first check.
#include <gtest/gtest.h>

#include <algorithm>

#include "fuzz/target.hpp"

namespace simrob::host::fuzz {
namespace {

TEST(FuzzTargets, AcceptSeedsOfTheirOwn) {
    for (const Target& target : all_targets()) {
        EXPECT_GT(std::ranges::count_if(target.seeds(), target.accepts), 0) << target.name;
    }
}

}  // namespace
}  // namespace simrob::host::fuzz

#include "apps/viewer/editing/typed_number.hpp"

#include "support/harness.hpp"
#include "support/property.hpp"

namespace simrob::host::viewer {
namespace {

TEST(TypedNumber, ACommaMeansWhatAPointDoes) {
    test::check_property(200, [] {
        const int hundredths = test::any_int(0, 1'000'000);
        for (const char mark : {'.', ','}) {
            const std::string typed = fmt::format("-{}{}{:02}", hundredths / 100, mark, hundredths % 100);
            RC_ASSERT(std::abs(read_typed_number(typed, "m") + hundredths / 100.0) < 1e-9);
        }
    });
    EXPECT_EQ(read_typed_number("0,125", "m"), 0.125);
}

TEST(TypedNumber, AnotherUnitIsConvertedToTheFields) {
    EXPECT_EQ(read_typed_number(" 15 cm ", "m"), 0.15);
    EXPECT_EQ(read_typed_number("2,5min", "s"), 150);
    EXPECT_EQ(read_typed_number("90", "°"), 90);
    EXPECT_NEAR(read_typed_number("1 rad", "°"), 57.2958, 1e-4);
    EXPECT_EQ(read_typed_number("50%", "×"), 0.5);
}

TEST(TypedNumber, WhatIsUnclearIsRefused) {
    for (const char* typed : {"1,500", "1.000,5", "1 000", "3 s", "ten", "5 metres", "1e999", "2+2"}) {
        EXPECT_THROW(read_typed_number(typed, "m"), InputError) << typed;
    }
}

}  // namespace
}  // namespace simrob::host::viewer

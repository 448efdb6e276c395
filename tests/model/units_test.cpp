#include "core/model/units.hpp"

#include "support/harness.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

double read_as(const NumberRule& rule, const std::string& text) {
    return rule.read(Value::scalar(text, Location::in_file("robot.yaml", 7), "size"));
}

TEST(Units, ConvertToSi) {
    EXPECT_EQ(read_as(rule::length, "15cm"), 0.15);
    EXPECT_EQ(read_as(rule::length, "+2.5 mm"), 0.0025);
    EXPECT_EQ(read_as(rule::length, "10in"), 0.254);
    EXPECT_EQ(read_as(rule::time, "10ms"), 0.01);
    EXPECT_EQ(read_as(rule::time, "2min"), 120);
    EXPECT_EQ(read_as(rule::speed, "36km/h"), 10);
    EXPECT_EQ(read_as(rule::number, "2%"), 0.02);
    EXPECT_EQ(read_as(rule::acceleration, "3m/s2"), 3);
    EXPECT_NEAR(read_as(rule::angle, "-30deg"), -0.5235987756, 1e-10);
    EXPECT_NEAR(read_as(rule::angle, "90°"), 1.5707963268, 1e-10);
    EXPECT_NEAR(read_as(rule::turn_rate, "60rpm"), 6.2831853072, 1e-10);
}

TEST(Units, MistakesNameThePlaceAndTheRemedy) {
    const auto error = [](const NumberRule& rule, const char* text) { return error_of([&] { read_as(rule, text); }); };
    EXPECT_THAT(error(rule::length, "30deg"), mentions("robot.yaml:7: size:", "a length", "30deg"));
    EXPECT_THAT(error(rule::angle, "30dge"), mentions("did you mean deg?"));
    EXPECT_THAT(error(rule::length, "0,5"), mentions("comma", "point"));
    EXPECT_THAT(error(rule::angle.between(0, pi), "30"), mentions("at most", "30deg"));
    EXPECT_THAT(error(rule::mass, "0"), mentions("more than 0"));
    for (const char* text : {"nan", ".inf", "inf", "1e999", "", "1.2.3", "wide"}) {
        EXPECT_THAT(error(rule::length, text), mentions("finite number")) << text;
    }
}

TEST(Units, TextOfAQuantityReadsBackExactly) {
    check_property(500, [] {
        const Quantity written{any_real(-1, 1) * std::pow(10, any_int(-20, 20)),
                               static_cast<Dimension>(any_int(0, 10))};
        const Quantity read = read_quantity(Value::scalar(written.to_text(), {}));
        RC_ASSERT(read.value == written.value && read.dimension == written.dimension);
    });
}

TEST(Suggestions, AreMadeOnlyForNearMisses) {
    const std::vector<std::string> known{"sigma", "range", "rate"};
    EXPECT_EQ(closest_match("sigam", known), "sigma");
    EXPECT_EQ(closest_match("RANGE", known), "range");
    EXPECT_EQ(closest_match("colour", known), "");
}

}  // namespace
}  // namespace simrob::host::test

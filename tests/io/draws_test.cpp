#include "io/yaml/draws.hpp"

#include <fmt/format.h>

#include <map>

#include "support/harness.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

double drawn(const std::string& yaml, std::uint64_t seed = 1) {
    return read_quantity(*draw_values(parse(yaml), seed).find("x")).value;
}

TEST(Draws, FollowTheirDistributions) {
    constexpr int count = 4000;
    Eigen::ArrayXd uniform(count);
    Eigen::ArrayXd normal(count);
    std::map<double, int> chosen;
    for (int seed = 0; seed < count; ++seed) {
        uniform[seed] = drawn("x: {uniform: [200cm, 5]}", seed);
        normal[seed] = drawn("x: {normal: [10, 2]}", seed);
        ++chosen[drawn("x: {choice: [1, 2, 7]}", seed)];
    }
    EXPECT_NEAR(uniform.minCoeff(), 2.005, 0.005);
    EXPECT_NEAR(uniform.maxCoeff(), 4.995, 0.005);
    EXPECT_NEAR(uniform.mean(), 3.5, 0.05);
    EXPECT_NEAR(normal.mean(), 10, 0.1);
    EXPECT_NEAR(std::sqrt((normal - 10).square().mean()), 2, 0.08);
    EXPECT_EQ(chosen.size(), 3U);
    EXPECT_NEAR(chosen[7], count / 3.0, 100);
}

TEST(Draws, DependOnSeedAndPathAlone) {
    const double alone = drawn("x: {uniform: [0, 1]}");
    EXPECT_EQ(drawn("w: {uniform: [0, 1]}\nx: {uniform: [0, 1]}"), alone);
    EXPECT_NE(drawn("x: {uniform: [0, 1]}", 2), alone);

    const auto last_item = [](const char* yaml) { return draw_values(parse(yaml), 1).children.back().find("v")->text; };
    EXPECT_EQ(last_item("[{name: b, v: {normal: [0, 1]}}]"), last_item("[{name: a}, {name: b, v: {normal: [0, 1]}}]"));
    EXPECT_EQ(last_item("[{v: {normal: [0, 1]}}]"), last_item("[{name: a}, {v: {normal: [0, 1]}}]"));
}

TEST(Draws, LetNamesOneDrawForReuse) {
    EXPECT_EQ(drawn("let: {a: {uniform: [1, 9]}, b: $a}\nx: $a - $b"), 0);
    EXPECT_THAT(error_of([] { drawn("let: {width: 1}\nx: $widht"); }), mentions("test.yaml:2", "did you mean $width"));
}

TEST(Draws, RepeatNumbersItsCopiesAndDrawsForEach) {
    const Value list = draw_values(parse("[{name: car, repeat: 3, x: 2 * $index, y: {uniform: [0, 1]}}]"), 1);
    ASSERT_EQ(list.children.size(), 3U);
    EXPECT_EQ(list.children[2].item_name(), "car_2");
    EXPECT_EQ(list.children[2].find("x")->text, "4");
    EXPECT_NE(list.children[0].find("y")->text, list.children[1].find("y")->text);
    EXPECT_THAT(error_of([] { draw_values(parse("[{repeat: 900000, a: 1}]"), 1); }), mentions("fewer repeats"));
}

TEST(Expressions, KnowPrecedenceUnitsAndFunctions) {
    EXPECT_DOUBLE_EQ(drawn("let: {a: 2}\nx: 1 + $a * 3 - 8 / ($a + 2)"), 5);
    EXPECT_DOUBLE_EQ(drawn("let: {a: 1m}\nx: $a/2 + 40cm"), 0.9);
    EXPECT_DOUBLE_EQ(drawn("let: {i: 17}\nx: floor($i / 5) + $i % 5 + max(-$i, 1, 0) + sin(30deg)"), 6.5);
    EXPECT_THAT(error_of([] { drawn("let: {a: 1m}\nx: $a + 3deg"); }), mentions("mixes", "length", "angle"));
    EXPECT_THAT(error_of([] { drawn("let: {a: 0}\nx: 1 / $a"); }), mentions("divided by 0"));
    EXPECT_THAT(error_of([] { drawn("x: {uniform: [3, 1]}"); }), mentions("smaller number first"));
}

TEST(Expressions, TellPerCentFromRemainderAndADollarFromAName) {
    EXPECT_DOUBLE_EQ(drawn("let: {i: 5}\nx: $i * 3 % 4 + 7 % $i + $i * 10% + 50%"), 6);
    EXPECT_EQ(draw_values(parse("x: $$HOME/a"), 1).find("x")->text, "$HOME/a");
}

TEST(Expressions, AgreeWithCppArithmetic) {
    check_property(200, [] {
        const Vec3 v = any_point(100);
        const double expected = v[0] - v[1] * (v[2] - v[0]) / 4 - -v[1];
        RC_ASSERT(drawn(fmt::format("let: {{a: {}, b: {}}}\nx: $a - $b * ({} - $a) / 4 - -$b", v[0], v[1], v[2])) ==
                  expected);
    });
}

}  // namespace
}  // namespace simrob::host::test

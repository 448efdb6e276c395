#include <fmt/format.h>

#include "io/yaml/yaml.hpp"
#include "support/harness.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

std::string yaml_error(const std::string& text) {
    return error_of([&] { parse(text); });
}

TEST(Yaml, ValuesRememberTheirLine) {
    const Value tree = parse("a: 1\n\nb:\n  - x\n  - {c: 2}\n");
    EXPECT_EQ(tree.find("b")->location.line, 3);
    EXPECT_EQ(tree.find("b")->children[1].find("c")->location.line, 5);
}

TEST(Yaml, JsonIsValidInput) {
    const Value tree = parse("{\n\t\"a\":[1,2.5e-1],\n\t\"b\": {\"c\": \"x\"}\n}");
    EXPECT_EQ(tree.find("a")->children[1].text, "2.5e-1");
    EXPECT_EQ(tree.find("b")->find("c")->text, "x");
}

TEST(Yaml, MergeKeySuppliesOnlyWhatIsMissing) {
    const Value tree = parse("a: &base {x: 1, y: 2}\nb: {<<: *base, y: 3}");
    EXPECT_EQ(tree.find("b")->find("x")->text, "1");
    EXPECT_EQ(tree.find("b")->find("y")->text, "3");
}

TEST(Yaml, TabsIndentWhereTheyCanMeanOnlyOneThing) {
    const Value tree = parse("a:\n\t- b: 1\n\t\tc:\n\t\t\td: 2\n\t- e");
    EXPECT_EQ(tree.find("a")->children.at(0).find("c")->find("d")->text, "2");
    EXPECT_EQ(tree.find("a")->children.at(1).text, "e");
}

TEST(Yaml, KeysKindsAndUnitsMayBeInAnyCaseButUsersNamesKeepTheirs) {
    const Scenario scenario = load(
        "LET: {Size: 50CM, size: 1}\nRobots: [{Name: Bob, Model: Puck, Params: {Kp: 1}}]\n"
        "World: {Objects: [{Sphere: $Size, Colour: WHITE}]}");
    EXPECT_EQ(scenario.world.objects.at(0).geom.shape.radius(), 0.5);
    EXPECT_EQ(scenario.robots.at(0).name, "Bob");
    EXPECT_NE(scenario.robots[0].controller.params.find("Kp"), nullptr);
    EXPECT_THAT(yaml_error("at: 1\nAT: 2"), mentions("duplicate key"));
}

TEST(Yaml, WhatIsPastALimitIsRefusedWithThatLimit) {
    std::string keys;
    for (int i = 0; i <= 1000; ++i) {
        keys += fmt::format("k{}: 1\n", i);
    }
    EXPECT_THAT(yaml_error(keys), mentions("test.yaml:1001", "1000 keys"));
    EXPECT_THAT(yaml_error(std::string(most_values + 1, ',')), mentions("1000000 values"));
    EXPECT_THAT(error_of([] { load("robots: [{repeat: 2001, model: puck}]"); }), mentions("limit of 2000"));
    EXPECT_THAT(error_of([] { Track{"robots: [{sensors: [{name: s, type: gps, repeat: 2001}]}]"}; }),
                mentions("at most 2000"));
    EXPECT_THAT(error_of([] { load("robots: []\nworld: {objects: [{mesh: street.3ds, repeat: 9000}]}"); }),
                mentions("5000000 triangles"));
}

TEST(Yaml, CommonSlipsAreNamed) {
    EXPECT_THAT(yaml_error("a: 1\nb: 2\na: 3"), mentions("test.yaml:3", "duplicate key 'a'", "line 1"));
    EXPECT_THAT(yaml_error("- a:\n\tb: 1"), mentions("test.yaml:2", "tab", "not clear"));
    EXPECT_THAT(yaml_error("a:\n\tb: 1\n\tb: 2"), mentions("test.yaml:3", "duplicate key"));
    EXPECT_THAT(yaml_error("```yaml\na: 1\n```"), mentions("test.yaml:1", "block of code"));
    EXPECT_THAT(yaml_error("a: {sigma: 0,01}"), mentions("test.yaml:1", "decimals with a point"));
    EXPECT_THAT(yaml_error("a: 1\rb:\u00a02"), mentions("test.yaml:2", "no-break space"));
    EXPECT_THAT(yaml_error("a: {sigma:1}"), mentions("space after the colon"));
    EXPECT_THAT(yaml_error("a: [1, 2\nb: 3"), mentions("test.yaml:", "not valid YAML"));
    EXPECT_THAT(yaml_error("a: 1\n---\nb: 2"), mentions("test.yaml:3", "second document"));
}

TEST(Yaml, RunawayExpansionIsRefused) {
    std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
    for (int i = 1; i < 12; ++i) {
        bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
    }
    EXPECT_THAT(yaml_error(bomb), mentions("aliases"));
    EXPECT_THAT(yaml_error("a: &a [*a]"), mentions("alias"));
    EXPECT_THAT(yaml_error(std::string(500, '[')), mentions("deep"));
}

TEST(Yaml, ADamagedScenarioLoadsOrGivesAnInputError) {
    const std::string whole = R"(
let: {w: {uniform: [1, 2m]}}
world:
  objects:
    - {name: a, box: [$w * 2, 1, 1], at: [4, 0, 0.5], colour: red}
    - {row: [{sphere: 0.2, repeat: 3, gap: 1}], at: [0, 5, 0]}
    - {cylinder: {radius: 0.1, height: 1}, path: {points: [[0, 8], [1, 8]], speed: 1}}
robots:
  - model:
      drive: {type: differential, track: 0.3, wheel_radius: 10cm}
      sensors: [{type: laser, beams: 5, fov: 90deg, at: [0, 0, 0.3]}, {type: encoder}]
task: {reach: {goal: [1, 0]}}
)";
    check_property(600, [&] {
        const std::string debris = "{}[],:-&*$#'\"\n\t 0.9ex";
        std::string text = whole;
        for (int edits = any_int(1, 4); edits > 0; --edits) {
            text.replace(any_int(0, static_cast<int>(text.size())), any_int(0, 3), any_int(0, 2),
                         debris[any_int(0, static_cast<int>(debris.size()))]);
        }
        const std::string error = error_of([&] { Episode(load(text)).advance(); });
        RC_ASSERT(error == "no error" || error.starts_with("test.yaml"));
    });
}

}  // namespace
}  // namespace simrob::host::test

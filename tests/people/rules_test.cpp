// Rules in plain words, and the pauses that they bring.
#include <fmt/ranges.h>

#include "people/fixture.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

/// The rules start on line 11. The gate's west edge is at x = 9.5, and those who come to it can walk round it.
const std::string museum = R"(clock: 07:59:40
places: [{name: gate, at: [10, 0], size: [1, 1], open: false}, {name: gift_shop, at: [4, 6], size: [3, 3]}]
moods: [{name: hurried, pace: 1.5}]
profiles: [{name: visitor}, {name: guard}]
people:
  - {name: ann, profile: visitor, at: [0, 0], goal: [20, 0], speed: 1}
  - {name: bob, profile: visitor, at: [0, -8], goal: [20, -8], speed: 1}
  - {name: cy, profile: guard, at: [0, 4]}
smart_objects: [{name: lamp, at: [5, -3], states: [{name: dark}, {name: lit}]}]
)";

std::string with_rules(const std::vector<std::string>& rules) {
    return fmt::format("{}rules:\n  - {}\n", museum, fmt::join(rules, "\n  - "));
}

std::string mistake_in(const std::string& rule) {
    return error_of([&] { load(with_rules({"IF it is 08:00 THEN the gate opens", rule})); });
}

TEST(Rules, AVisitorWaitsAtAClosedGateAndThenGoesOn) {
    const std::string opening = "IF it is 08:00 THEN the gate opens";
    Play play(with_rules({"IF a visitor is near the gate AND the gate is closed THEN the visitor waits", opening}));
    EXPECT_NEAR(play.run(19).at().x(), 7.5, 0.3);
    EXPECT_EQ(play.person().activity, Activity::waiting);
    EXPECT_GT(play.at(1).x(), 18) << "the other visitor was never near it";
    EXPECT_NEAR(play.run(16).person().arrived_at.value(), 20 + 12.5, 1);
    EXPECT_GT(Play(with_rules({opening})).run(19).at().x(), 9) << "without the rule";
}

TEST(Rules, APauseEndsAlsoForAnEventThatHappensOnce) {
    Play play(museum +
              "events: [{when: {time: [2, 7]}, once: true, then: {pause: bob}},"
              "         {when: {time: 10}, then: {pause: bob, for: 3}}]");
    EXPECT_NEAR(play.run(30).person(1).arrived_at.value(), 20 + 5 + 3, 0.7);
    EXPECT_THAT(error_of([] { load(museum + "events: [{then: {pause: bob}}]"); }), mentions("test.yaml:10", "for: 5"));
}

struct Twin {
    std::string words;
    std::string yaml;
};

TEST(Rules, AnyRuleGivesTheRunThatItsEventDoes) {
    const std::vector<Twin> subjects{
        {"a visitor is near the gate", "{who: visitor, near: gate, distance: 2}"},
        {"visitors are within 350 cm of the lamp", "{who: visitor, near: lamp, distance: 3.5}"},
        {"A VISITOR is more than 7 metres from Cy", "{who: visitor, far: cy, distance: 7}"},
        {"any visitor is walking", "{who: visitor, state: walking}"}};
    const std::vector<Twin> others{{"the gate is closed", "{closed: gate}"},
                                   {"gift shop is open", "{open: gift_shop}"},
                                   {"the lamp is dark", "{who: lamp, state: dark}"},
                                   {"3 seconds have passed", "{time: 3}"},
                                   {"it is between 07:59:42 and 07:59:49", "{time: [07:59:42, 07:59:49]}"}};
    const std::vector<Twin> actions{{"the visitor waits", "{pause: them}"},
                                    {"they wait for 2s", "{pause: them, for: 2}"},
                                    {"every visitor becomes hurried", "{set: visitor, mood: hurried}"},
                                    {"the visitor goes to the gift shop", "{send: them, to: gift_shop}"},
                                    {"cy walks to gift_shop", "{send: cy, to: gift_shop}"},
                                    {"the lamp becomes lit", "{set: lamp, state: lit}"},
                                    {"the gate opens", "{open: gate}"}};
    check_property(12, [&] {
        const auto any_of = [](const std::vector<Twin>& twins) {
            return twins[any_int(0, static_cast<int>(twins.size()))];
        };
        const Twin subject = any_of(subjects);
        const Twin other = any_of(others);
        const Twin first = any_of(actions);
        const Twin second = any_of(actions);
        const bool is_swapped = any_int(0, 2) == 0;
        Play by_rule(with_rules({fmt::format("If {} and {}, then {} AND {}.", (is_swapped ? other : subject).words,
                                             (is_swapped ? subject : other).words, first.words, second.words)}));
        Play by_event(museum + fmt::format("events: [{{when: [{}, {}], then: [{}, {}]}}]", subject.yaml, other.yaml,
                                           first.yaml, second.yaml));
        RC_ASSERT(by_rule.run(12).episode.hash() == by_event.run(12).episode.hash());
        RC_ASSERT(by_rule.now.firings == by_event.now.firings);
        RC_ASSERT(by_rule.now.firings.at(0) > 0U);
    });
}

TEST(Rules, AMistakeGetsItsLineAndTheWordsThatWouldFit) {
    EXPECT_THAT(
        mistake_in("IF a visitor is naer the gate THEN they wait"),
        mentions("test.yaml:12", "'naer' does not fit after 'IF a visitor is'", "did you mean near", "hurried"));
    EXPECT_THAT(mistake_in("IF a vistor is near the gate THEN they wait"), mentions("did you mean visitor"));
    EXPECT_THAT(mistake_in("IF ann is near the gate OR bob is near the gate THEN cy waits"),
                mentions("'OR'", "THEN, AND"));
    EXPECT_THAT(mistake_in("IF the lamp is lit THEN ann goes"), mentions("ends too soon", "fit: to"));
    EXPECT_THAT(mistake_in("ann waits"), mentions("at the start", "IF"));
    EXPECT_THAT(mistake_in("IF ann is within 5 s of bob THEN ann waits"), mentions("test.yaml:12", "distance"));
    EXPECT_THAT(mistake_in("{if: ann}"), mentions("test.yaml:12", "expected text"));
}

TEST(Rules, OneThatCouldMeanTwoThingsIsRefused) {
    EXPECT_THAT(mistake_in("IF the gate is closed THEN the guard waits"), mentions("test.yaml:12", "'every guard'"));
    EXPECT_THAT(mistake_in("IF a visitor is hurried AND a guard is calm THEN they wait"), mentions("who 'they' are"));
    EXPECT_THAT(mistake_in("IF a visitor is hurried AND a guard is calm THEN the visitor waits AND the guard waits"),
                mentions("which of 'guard'"));
    EXPECT_EQ(mistake_in("IF a visitor is hurried AND a guard is calm THEN the guard waits"), "no error");
}

TEST(Rules, TheParkOpensOnlyByThem) {
    const auto cheerful_in = [](const std::string& yaml) {
        Play play("extends: park_gate\n" + yaml);
        return std::ranges::count(play.run(45).now.people, 1, &PersonState::mood);
    };
    EXPECT_EQ(cheerful_in(""), 10);
    EXPECT_EQ(cheerful_in("rules: null"), 0);
}

}  // namespace
}  // namespace simrob::host::test

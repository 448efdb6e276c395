// Scenarios with people that must not load.
#include "people/fixture.hpp"

namespace simrob::host::test {
namespace {

/// `last_line` is line 7. A closed room surrounds (10, 0).
std::string refusal(const std::string& last_line, const std::string& person = "{name: ann, at: [0, 0]}") {
    const std::string room = wall(8, -2, 12, -1.8) + wall(8, 1.8, 12, 2) + wall(8, -2, 8.2, 2) + wall(11.8, -2, 12, 2);
    return error_of([&] {
        const Play play(among(room) + "profiles: [{name: child}]\npeople: [" + person +
                        "]\nplaces:\n  - {name: shop, at: [0, 4], size: [2, 2], capacity: 1}\n" + last_line);
    });
}

TEST(MistakesWithPeople, WhatCannotBeReachedIsRefusedAtItsLine) {
    EXPECT_EQ(refusal(""), "no error");
    EXPECT_THAT(refusal("", "{at: [0, 0], goal: [10, 0]}"),
                mentions("test.yaml:4", "(10, 0) cannot be reached", "person_0"));
    EXPECT_THAT(refusal("  - {name: vault, at: [10, 0], size: [2, 2]}"),
                mentions("test.yaml:7", "'vault' cannot be reached"));
    EXPECT_THAT(refusal("events: [{then: {send: ann, to: [10, 0]}}]"), mentions("test.yaml:7", "cannot be reached"));
    EXPECT_THAT(refusal("beacons: [{name: b, at: [10, 0], role: []}]"), mentions("test.yaml:7", "cannot be reached"));
    EXPECT_THAT(refusal("  - {name: den, at: [0, 8], size: [2, 2], users: child}", "{at: [0, 0], goal: den}"),
                mentions("test.yaml:4", "'den' cannot be reached", "users"));
    EXPECT_THAT(refusal("", "{repeat: 2, at: shop}"), mentions("test.yaml:4", "'shop' is already full"));
    EXPECT_THAT(error_of([] { const Play play("world: {ground: false}\npeople: [{at: [0, 0]}]"); }),
                mentions("test.yaml:2", "no floor"));
}

TEST(MistakesWithPeople, ADayThatCouldNotBeLivedIsRefused) {
    const auto with = [](const std::string& keys) {
        return error_of([&] {
            load(
                "places: [{name: inn, at: [0, 0], size: [2, 2]}]\npeople: [{at: inn, profile: owl}]\nprofiles: [{name: "
                "owl, " +
                keys + "}]");
        });
    };
    EXPECT_THAT(with("day: [{hours: [08:00, 09:00], go: inn}]"), mentions("test.yaml:2", "needs a `home`"));
    EXPECT_THAT(with("home: inn, day: [{hours: [22:00, 24:00], go: inn}]"), mentions("test.yaml:3", "`home_by`"));
}

TEST(MistakesWithPeople, ANameThatMeansNothingIsRefusedAtItsLine) {
    EXPECT_THAT(refusal("", "{at: [0, 0], goal: shpo}"), mentions("test.yaml:4", "did you mean shop"));
    EXPECT_THAT(refusal("", "{at: [0, 0], profile: chlid}"), mentions("test.yaml:4", "did you mean child"));
    for (const auto& [line, word] : {
             std::pair("events: [{when: {enters: bank}, then: {open: shop}}]", "unknown place 'bank'"),
             {"events: [{when: {who: bob, enters: shop}, then: {open: shop}}]", "'bob'"},
             {"events: [{when: {who: ann, state: cross}, then: {open: shop}}]", "unknown state 'cross'"},
             {"events: [{when: {near: ann, distance: 1}, then: {open: shop}}]", "has no robots"},
             {"events: [{when: {time: 3}, then: {send: them, to: shop}}]", "`them` means nobody"},
             {"events: [{then: {send: child, to: shop}}]", "no person matches"},
             {"events: [{then: {set: ann, mood: cross}}]", "unknown mood"},
             {"events: [{then: {set: door, state: open}}]", "unknown smart object"},
             {"events: [{then: {call: help}}]", "unknown beacon"},
             {"events: [{then: {fire: alarm}}]", "unknown event"},
             {"events: [{then: []}]", "does nothing"},
             {"smart_objects: [{name: d, at: [0, 0], states: [{name: a, next: {to: b}}]}]", "unknown state 'b'"},
             {"smart_objects: [{name: d, at: [0, 0], states: [{name: a, moves: {leaf: [0, 1]}}]}]", "unknown object"},
             {"smart_objects: [{name: d, at: [0, 0], queue: [[0, 0], [1, 0]], states: [{name: a}]}]", "done: true"},
             {"camera: [{when: {time: 3}}]", "add `watch`"},
             {"  - {name: bank, capacity: 3}", "give it `at` and `size`"},
             {"  - {name: hall, at: [2, 4], size: [3, 3], capacity: 9}", "'shop' overlaps 'hall'"},
             {"beacons: [{name: b, at: [0, 0], role: [3, 0]}]", "second pair of brackets"},
             {"clock: 7.30", "as in 07:30"},
         }) {
        EXPECT_THAT(refusal(line), mentions("test.yaml:7", word));
    }
}

}  // namespace
}  // namespace simrob::host::test

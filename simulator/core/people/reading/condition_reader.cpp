#include "core/people/reading/condition_reader.hpp"

#include <algorithm>

#include "core/model/fields.hpp"

namespace simrob::host {
namespace {

Condition read_time_condition(const Value& value) {
    Condition condition{Condition::Kind::time};
    condition.is_daily = std::ranges::any_of(one_or_many(value), is_time_of_day);
    if (condition.is_daily) {
        condition.span = value.is_list() ? read_daily_span(value) : DailySpan{read_time_of_day(value)};
    } else if (value.is_list()) {
        std::tie(condition.span.from, condition.span.until) = read_interval(value, rule::time);
    } else {
        condition.span = {rule::time.read(value), infinity};
    }
    return condition;
}

Condition read_state_condition(const Value* who, const Value& state, const Directory& names) {
    Condition condition{
        .kind = Condition::Kind::state, .who = who != nullptr ? names.subject(*who) : "", .state = state.as_text()};
    if (const auto states = names.states_of(condition.who); states && who != nullptr) {
        if (states->empty()) who->fail("an object has no state; name a robot, a smart object or a person");
        condition.state = (*states)[find_name(*states, state, "state")];
        const bool is_emotion = names.may_be_person(condition.who) &&
                                std::ranges::count(names.moods(), condition.state) == 0 &&
                                std::ranges::count(names_of(Emotion()), condition.state) > 0;
        names.mentions.perception = names.mentions.perception || is_emotion;
    }
    return condition;
}

Condition read_distance_condition(Condition::Kind kind, const Value* who, const Value& other, const Directory& names) {
    Condition condition{kind, who != nullptr ? names.subject(*who) : ""};
    if (other.is_list()) {
        condition.place = read_point(other).head<2>();
    } else if (names.is_only_a_place(other.as_text())) {
        condition.inside = names.places(other);
    } else {
        condition.other = names.individual(other);
    }
    return condition;
}

}  // namespace

Condition read_condition(const Value& value, const Directory& names) {
    Fields fields(value);
    const Value* time = fields.optional("time");
    const Value* open = fields.optional("open");
    const Value* closed = fields.optional("closed");
    const Value* who = time == nullptr && open == nullptr && closed == nullptr ? fields.optional("who") : nullptr;
    const Value* near = fields.optional("near");
    const Value* far = fields.optional("far");
    const Value* state = fields.optional("state");
    const Value* contact = fields.optional("contact");
    const Value* enters = fields.optional("enters");
    const Value* other = near != nullptr ? near : far;
    if (other != nullptr) fields.optional("distance");
    fields.finish();
    if (std::ranges::count(std::array{near, far, state, contact, enters, open, closed, time}, nullptr) != 7) {
        value.fail("a condition needs exactly one of near, far, state, contact, enters, open, closed and time");
    }

    if (time != nullptr) return read_time_condition(*time);
    if (open != nullptr) return {.kind = Condition::Kind::open, .inside = names.places(*open)};
    if (closed != nullptr) return {.kind = Condition::Kind::closed, .inside = names.places(*closed)};
    if (state != nullptr) return read_state_condition(who, *state, names);
    if (enters != nullptr) {
        return {.kind = Condition::Kind::inside,
                .who = who != nullptr ? names.subject(*who) : std::string(any_person_or_robot),
                .inside = names.places(*enters)};
    }
    if (contact != nullptr && !contact->as_flag())
        contact->fail("an event can wait only for a contact, not for its absence; write true");
    if (other == nullptr) return {Condition::Kind::contact, who != nullptr ? names.robot(*who) : ""};
    Condition condition =
        read_distance_condition(near != nullptr ? Condition::Kind::near : Condition::Kind::far, who, *other, names);
    condition.distance = fields.number("distance", rule::length.positive());
    return condition;
}

Conditions read_conditions(const Value& value, const Directory& names) {
    Conditions conditions;
    for (const Value& item : one_or_many(value)) {
        conditions.push_back(read_condition(item, names));
        const bool means_robots = conditions.back().who.empty() && conditions.back().has_subject();
        if (means_robots && !names.has_robots())
            item.fail(
                "without `who` this condition is about robots, and the scenario has no robots; add `who: people`");
    }
    return conditions;
}

}  // namespace simrob::host

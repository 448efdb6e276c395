#include "core/people/reading/route_reader.hpp"

#include <fmt/format.h>

#include "core/model/fields.hpp"
#include "core/people/reading/condition_reader.hpp"

namespace simrob::host {
namespace {

Step read_step(const Value& value, const Directory& names) {
    if (!value.is_map()) return going_to(value, names);
    if (value.children.size() != 1) value.fail_expecting("one step, as in [4, 2], shop or {wait: 5}");
    const Value& entry = value.children.front();
    Step step{static_cast<Step::Kind>(find_name({"go", "wait", "until", "use", "mood", "one_of", "find"},
                                                Value::scalar(entry.key, entry.location), "step"))};
    if (step.kind == Step::Kind::go) return going_to(entry, names);
    if (step.kind == Step::Kind::use) return using_smart_object(entry, names);
    if (step.kind == Step::Kind::wait) step.wait = read_duration(entry);
    if (step.kind == Step::Kind::mood) step.index = names.mood(entry);
    if (step.kind == Step::Kind::find) step.index = names.notable(entry);
    if (step.kind == Step::Kind::until) {
        step.until = read_conditions(entry, names);
        if (step.until.empty()) entry.fail_expecting("a condition, as in {time: 08:00}");
    }
    if (step.kind == Step::Kind::one_of) {
        if (entry.as_list().empty()) entry.fail_expecting("a list of routes");
        for (const Value& branch : entry.children) {
            step.branches.push_back(read_route(branch, names));
        }
    }
    return step;
}

Audience read_audience(const Value& value, const Directory& names, const Trigger& trigger) {
    if (value.text != "them") return names.people(value);
    if (!trigger.has_subject)
        value.fail("no person triggers this event, so `them` means nobody; name a person or a profile");
    return std::nullopt;
}

Action read_sending(Fields& fields, const Directory& names, const Trigger& trigger) {
    Action action{Action::Kind::send, read_audience(fields.required("send"), names, trigger)};
    const Value* route = fields.optional("route");
    action.route = route != nullptr ? read_route(*route, names) : Route{going_to(fields.required("to"), names)};
    return action;
}

Action read_pause(Fields& fields, const Directory& names, const Trigger& trigger) {
    Action action{Action::Kind::pause, read_audience(fields.required("pause"), names, trigger)};
    if (const Value* length = fields.optional("for")) {
        action.route = {{.kind = Step::Kind::wait, .wait = read_duration(*length)}};
    } else if (trigger.event) {
        action.route = {{.kind = Step::Kind::pause, .index = *trigger.event, .is_personal = !action.people}};
    } else {
        fields.mapping().fail("this pause has no `when` condition that would end it; give its length, as in `for: 5`");
    }
    return action;
}

Action read_setting(Fields& fields, const Directory& names, const Trigger& trigger) {
    const Value& whom = fields.required("set");
    if (const Value* mood = fields.optional("mood")) {
        return {.kind = Action::Kind::mood, .people = read_audience(whom, names, trigger), .value = names.mood(*mood)};
    }
    const std::size_t smart_object = names.smart_object(whom);
    if (smart_object >= names.first_lift) whom.fail("a lift sets its own state; name a smart object");
    return {.kind = Action::Kind::state,
            .target = smart_object,
            .value = names.state(smart_object, fields.required("state"))};
}

/// One number, or one for each profile that it names.
std::vector<double> read_desirability(const Value& value, const Directory& names) {
    constexpr NumberRule valence = rule::number.between(-1, 1);
    std::vector<double> by_profile(names.profiles().size() + 1,
                                   value.is_map() || value.is_null() ? 0 : valence.read(value));
    for (const Value& entry : value.children) {
        by_profile[names.profile(Value::scalar(entry.key, entry.location, value.key)) + 1] = valence.read(entry);
    }
    return by_profile;
}

Action read_witnessing(Fields& fields, const Directory& names, const Trigger& trigger) {
    Action action{Action::Kind::witness, read_audience(fields.required("witness"), names, trigger)};
    Occurrence& occurrence = action.occurrence;
    if (const Value* at = fields.optional("at")) occurrence.at = read_point(*at);
    occurrence.desirability = read_desirability(fields.section("desirable"), names);
    occurrence.likelihood = fields.number("likely", rule::share, 1);
    occurrence.praiseworthiness = fields.number("praiseworthy", rule::number.between(-1, 1), 0);
    if (const Value* whom = fields.optional("befalls")) {
        if (whom->as_text() != "them")
            whom->fail_expecting("`them`; without this key the event happens to the witnesses");
        occurrence.befalls_subject = !read_audience(*whom, names, trigger);
    }
    fields.finish();
    if (fields.section("desirable").is_null() && occurrence.praiseworthiness == 0)
        fields.mapping().fail(
            "nobody would feel anything; say how `desirable` or `praiseworthy` this is, from -1 to 1");
    names.mentions.perception = true;
    return action;
}

Action read_alarm(const Value& alarm, const Directory& names) {
    if (!alarm.as_flag()) alarm.fail("an alarm cannot be stopped; write true, or remove this action");
    if (!names.has_evacuation()) alarm.fail("nobody would know where to go; add an `evacuation` with its `exits`");
    names.mentions.alarm = true;
    return {Action::Kind::alarm};
}

Action read_action(Fields& fields, const Directory& names, const Trigger& trigger) {
    if (fields.optional("send") != nullptr) return read_sending(fields, names, trigger);
    if (fields.optional("pause") != nullptr) return read_pause(fields, names, trigger);
    if (fields.optional("set") != nullptr) return read_setting(fields, names, trigger);
    if (const Value* open = fields.optional("open")) return {.kind = Action::Kind::open, .places = names.places(*open)};
    if (const Value* close = fields.optional("close"))
        return {.kind = Action::Kind::close, .places = names.places(*close)};
    if (const Value* beacon = fields.optional("call"))
        return {.kind = Action::Kind::call, .target = find_name(names.beacons, *beacon, "beacon")};
    if (const Value* event = fields.optional("fire"))
        return {.kind = Action::Kind::fire, .target = names.event(*event)};
    if (fields.optional("witness") != nullptr) return read_witnessing(fields, names, trigger);
    if (const Value* alarm = fields.optional("alarm")) return read_alarm(*alarm, names);
    if (const Value* hazard = fields.optional("start"))
        return {.kind = Action::Kind::start,
                .target = *names.mentions.hazards.insert(find_name(names.hazards, *hazard, "hazard")).first};
    fields.finish();
    fields.mapping().fail("an action needs one of send, pause, set, open, close, call, fire, witness, alarm and start");
}

}  // namespace

Duration read_duration(const Value& value) {
    if (!value.is_list()) return {rule::time.read(value), rule::time.read(value)};
    const auto [least, most] = read_interval(value, rule::time);
    return {least, most};
}

Step going_to(const Value& destination, const Directory& names) {
    return {Step::Kind::go, names.destination(destination)};
}

Step using_smart_object(const Value& smart_object, const Directory& names) {
    Step step{.kind = Step::Kind::use, .index = names.smart_object(smart_object)};
    step.to.written = smart_object;
    if (!names.is_usable[step.index])
        smart_object.fail(fmt::format("'{}' does not say where its user stands; give it a `queue`", smart_object.text));
    return step;
}

Route read_route(const Value& steps, const Directory& names) {
    if (is_point(steps))
        steps.fail("a route is a list of steps, and this is one point; put it in a second pair of brackets");
    Route route;
    for (const Value& step : steps.as_list()) {
        route.push_back(read_step(step, names));
    }
    return route;
}

std::vector<Action> read_actions(const Value& value, const Directory& names, const Trigger& trigger) {
    std::vector<Action> actions;
    for (const Value& item : one_or_many(value)) {
        Fields fields(item);
        actions.push_back(read_action(fields, names, trigger));
        fields.finish();
    }
    return actions;
}

}  // namespace simrob::host

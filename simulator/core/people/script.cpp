#include "core/people/script.hpp"

#include <algorithm>

namespace simrob::host {
namespace {

bool looks_at_world(const Conditions& conditions) {
    return std::ranges::any_of(conditions, [](const Condition& one) { return one.kind != Condition::Kind::time; });
}

bool looks_at_world(const Route& route) {
    return std::ranges::any_of(route, [](const Step& step) {
        return looks_at_world(step.until) ||
               std::ranges::any_of(step.branches, [](const Route& branch) { return looks_at_world(branch); });
    });
}

bool looks_at_world(const std::vector<Action>& actions) {
    return std::ranges::any_of(actions, [](const Action& action) { return looks_at_world(action.route); });
}

bool looks_at_world(const SmartObjectScript::State& state) {
    return looks_at_world(state.then) || std::ranges::any_of(state.next, [](const auto& next) {
               return looks_at_world(next.when) || looks_at_world(next.unless);
           });
}

}  // namespace

bool Script::looks_at_world() const {
    using std::ranges::any_of;
    const auto looks = [](const auto& part) { return host::looks_at_world(part); };
    const auto person_looks = [&](const PersonScript& person) {
        return looks(person.route) || (person.conduct.before_leaving && looks(*person.conduct.before_leaving));
    };
    return any_of(people, person_looks) || any_of(beacons, looks, &Beacon::role) ||
           any_of(events, looks, &Event::when) || any_of(events, looks, &Event::then) ||
           (evacuation && looks(evacuation->afterwards)) ||
           any_of(smart_objects,
                  [&](const SmartObjectScript& smart_object) { return any_of(smart_object.states, looks); });
}

}  // namespace simrob::host

#include "core/people/reading/smart_object_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/colour.hpp"
#include "core/model/fields.hpp"
#include "core/people/reading/condition_reader.hpp"
#include "core/people/reading/route_reader.hpp"

namespace simrob::host {
namespace {

std::vector<SmartObjectScript::Move> read_moves(const Value& moves, std::vector<Object>& objects) {
    if (!moves.is_map() && !moves.is_null()) moves.fail_expecting("objects and their offsets, as in {leaf: [0, 1]}");
    std::vector<std::string> known(objects.size());
    std::ranges::transform(objects, known.begin(), &Object::name);
    std::vector<SmartObjectScript::Move> read;
    for (const Value& entry : moves.children) {
        Object& object = objects[find_name(known, Value::scalar(entry.key, entry.location, moves.key), "object")];
        if (object.mass > 0 || object.path || object.map)
            entry.fail(
                "a smart object cannot move a map, or an object that has a `mass` or a `path`; name another object");
        object.is_driven = true;
        read.push_back({object.name, read_point(entry)});
    }
    return read;
}

SmartObjectScript::Transition read_transition(const Value& item, std::size_t smart_object, const Directory& names) {
    Fields fields(item);
    SmartObjectScript::Transition transition{.after = fields.number("after", rule::time, 0),
                                             .when = read_conditions(fields.section("when"), names),
                                             .unless = read_conditions(fields.section("unless"), names),
                                             .needs_user = fields.flag("user", false)};
    fields.optional("to");
    fields.finish();
    transition.to = names.state(smart_object, fields.required("to"));
    if (transition.needs_user && !names.is_usable[smart_object])
        fields.required("user").fail("nobody can use this; give the smart object a `queue`");
    return transition;
}

SmartObjectScript::State read_state(const Value& item, std::size_t smart_object, const Directory& names,
                                    std::vector<Object>& objects) {
    Fields fields(item);
    fields.optional("name");
    fields.optional("light");
    SmartObjectScript::State state{
        .moves = read_moves(fields.section("moves"), objects),
        .releases_user = fields.flag("done", false),
        .then = read_actions(fields.section("then"), names, {names.is_usable[smart_object]})};
    if (const Value* holds = fields.optional("holds")) state.holds = names.places(*holds);
    for (const Value& transition : one_or_many(fields.section("next"))) {
        state.next.push_back(read_transition(transition, smart_object, names));
    }
    fields.finish();
    return state;
}

}  // namespace

SmartObject outline_smart_object(const Value& item) {
    Fields fields(item);
    SmartObject smart_object{fields.required("name").as_text(), read_point(fields.required("at"))};
    const Value& states = fields.required("states");
    if (states.as_list().empty()) states.fail_expecting("at least one state");
    for (const Value& state : states.children) {
        Fields own(state);
        const std::string& name = own.required("name").as_text();
        if (std::ranges::count(smart_object.states, name, &SmartObject::State::name) > 0)
            state.fail(fmt::format("two states are named '{}'; rename one", name));
        const Value* light = own.optional("light");
        smart_object.states.push_back({name, light != nullptr ? std::optional(parse_colour(*light)) : std::nullopt});
    }
    return smart_object;
}

SmartObjectScript describe_smart_object(const Value& item, std::size_t index, const Directory& names,
                                        std::vector<Object>& objects) {
    Fields fields(item);
    fields.optional("name");
    fields.optional("at");
    SmartObjectScript smart_object{.speed = fields.number("speed", rule::speed, 1)};
    for (const Value& state : fields.required("states").children) {
        smart_object.states.push_back(read_state(state, index, names, objects));
    }
    if (const Value* queue = fields.optional("queue")) {
        for (const Value& point : queue->as_list()) {
            smart_object.queue.push_back({point, read_point(point)});
        }
        if (smart_object.queue.size() < 2 || smart_object.queue.back().point == smart_object.queue.end()[-2].point)
            queue->fail_expecting("the point where its user stands, and then one or more other points along the queue");
        if (std::ranges::none_of(smart_object.states, &SmartObjectScript::State::releases_user))
            queue->fail("its users would wait for ever; give one of its states `done: true`");
    }
    fields.finish();
    return smart_object;
}

}  // namespace simrob::host

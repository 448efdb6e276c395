#include "formats/camera_reader.hpp"

#include <algorithm>

#include "model/fields.hpp"

namespace simrob {
namespace {

struct CastNames {
    std::vector<std::string> robots;
    std::vector<std::string> all;

    std::string robot(const Value* name) const {
        return name != nullptr ? robots[find_name(robots, *name, "robot")] : "";
    }
    std::string any(const Value* name) const {
        return name != nullptr ? all[find_name(all, *name, "robot or object")] : "";
    }
};

Condition read_condition(const Value& value, const CastNames& names) {
    Fields fields(value);
    const Value* who = fields.optional("who");
    const Value* near = fields.optional("near");
    const Value* far = fields.optional("far");
    const Value* state = fields.optional("state");
    const Value* contact = fields.optional("contact");
    const Value* other = near != nullptr ? near : far;
    if (other != nullptr) fields.optional("distance");
    fields.finish();
    if (std::ranges::count(std::array{near, far, state, contact}, nullptr) != 3) {
        value.fail("a condition needs exactly one of near, far, state and contact");
    }

    if (state != nullptr) return {.kind = Condition::Kind::state, .who = names.robot(who), .state = state->as_text()};
    if (contact != nullptr && !contact->as_flag()) contact->fail("only a contact can be an event; write true");
    if (other == nullptr) return {Condition::Kind::contact, names.robot(who)};
    return {.kind = near != nullptr ? Condition::Kind::near : Condition::Kind::far,
            .who = names.any(who),
            .other = other->is_list() ? "" : names.any(other),
            .place = other->is_list() ? Vec2(read_point(*other).head<2>()) : Vec2::Zero(),
            .distance = fields.number("distance", rule::length.positive())};
}

}  // namespace

std::vector<CameraEvent> read_camera_events(const Value& events, const Scenario& scenario) {
    if (events.as_list().empty()) return {};
    CastNames names;
    for (const RobotEntry& robot : scenario.robots) {
        names.robots.push_back(robot.name);
    }
    names.all = names.robots;
    for (const Object& object : scenario.world.objects) {
        names.all.push_back(object.name);
    }
    std::vector<CameraEvent> read;
    for (const Value& item : events.children) {
        Fields fields(item);
        fields.optional("when");
        CameraEvent event{.name = fields.text("name", ""),
                          .priority = fields.number("priority", rule::number, 0),
                          .watch = names.any(fields.optional("watch"))};
        fields.finish();
        event.when = read_condition(fields.required("when"), names);
        read.push_back(std::move(event));
    }
    return read;
}

}  // namespace simrob

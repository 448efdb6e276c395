#include "core/people/reading/evacuation_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/fields.hpp"
#include "core/people/reading/fittings.hpp"
#include "core/people/reading/route_reader.hpp"

namespace simrob::host {
namespace {

HazardScript read_hazard(const Value& item, std::size_t index, const Directory& names) {
    Fields fields(item);
    fields.optional("name");
    fields.optional("at");
    HazardScript hazard{
        .name = names.hazards[index],
        .starts = fields.number("starts", rule::time, names.mentions.hazards.contains(index) ? infinity : 0),
        .speed = fields.number("speed", rule::speed.between(1e-4, 10), 0.2),
        .reach = fields.number("reach", rule::length.between(0.5, 100), 30),
        .endurance = fields.number("endurance", rule::time, 10)};
    fields.finish();
    hazard.at = {fields.required("at"), read_point(fields.required("at"))};
    return hazard;
}

}  // namespace

void outline_evacuation(const Value& value, Directory& names) {
    constexpr std::size_t most_hazards = 20;
    Fields fields(value);
    for (const char* key : {"exits", "from", "afterwards", "alarm", "reaction"}) {
        fields.optional(key);
    }
    const Value& hazards = fields.section("hazards");
    fields.finish();
    for (const PlaceId exit : names.places(fields.required("exits"))) {
        if (std::ranges::count(names.exits, exit) == 0) names.exits.push_back(exit);
    }
    if (hazards.as_list().size() > most_hazards)
        hazards.fail(fmt::format("there are more than the limit of {}; use fewer", most_hazards));
    for (const Value& item : hazards.children) {
        const std::string name = Fields(item).required("name").as_text();
        if (std::ranges::count(names.hazards, name) > 0)
            item.fail(fmt::format("two hazards are named '{}'; rename one", name));
        names.hazards.push_back(name);
        names.mentions.perception = true;
    }
}

EvacuationScript read_evacuation(const Value& value, const Directory& names) {
    Fields fields(value);
    EvacuationScript script{.exits = {fields.required("exits"), std::nullopt, names.exits}};
    if (const Value* from = fields.optional("from")) script.from = names.places(*from);
    if (const Value* afterwards = fields.optional("afterwards")) script.afterwards = {going_to(*afterwards, names)};
    if (const Value* reaction = fields.optional("reaction")) script.reaction = read_duration(*reaction);
    for (const Value& item : fields.section("hazards").as_list()) {
        script.hazards.push_back(read_hazard(item, script.hazards.size(), names));
    }
    script.alarm = fields.number("alarm", rule::time, infinity);
    if (script.alarm == infinity && script.hazards.empty() && !names.mentions.alarm)
        value.fail(
            "nothing would start this evacuation; add `alarm: 0`, some `hazards`, or an event with `alarm: true`");
    return script;
}

Signpost read_signpost(const Value& item, const Directory& names, std::vector<Object>& objects) {
    constexpr double usual_height = 2.2;  // m
    Fields fields(item);
    const std::string name = fields.text("name", fmt::format("signpost {}", objects.size()));
    Signpost sign{fields.pose(), fields.number("range", rule::length.positive(), 15)};
    const Colour colour = read_colour(fields).value_or(Colour{0.05F, 0.55F, 0.25F});
    fields.optional("shows");
    fields.finish();
    if (fields.required("at").children.size() == 2) sign.pose.position.z() = usual_height;
    sign.shows = names.places(fields.required("shows"));
    names.mentions.perception = true;

    const Vec3 plate(0.06, 0.9, 0.36);
    Object& object = add_fitting(objects, {name, box_at(sign.pose, plate, colour)}, item);
    object.looks = {box_at({}, plate, colour)};
    for (const double line : {-0.07, 0.07}) {
        object.looks->push_back(box_at({{plate.x() / 2, 0, line}}, {0.01, 0.66, 0.06}, {1, 1, 1}));
    }
    return sign;
}

}  // namespace simrob::host

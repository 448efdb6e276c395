#include "io/scenario/sign_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/scenario/sign_mesh.hpp"

namespace simrob::host {
namespace {

RoadSign read_road_sign(const Value& value) {
    using Meaning = RoadSign::Meaning;
    if (value.is_map()) {
        Fields fields(value);
        const Value* limit = fields.optional("speed_limit");
        fields.finish();
        if (limit == nullptr) value.fail_expecting("a sign, as in `stop` or {speed_limit: 30}");
        return {Meaning::speed_limit, rule::number.between(1, 999).read_whole(*limit)};
    }
    constexpr auto first = static_cast<std::size_t>(Meaning::stop);
    constexpr auto names = names_of(Meaning());
    Value name = value;
    std::ranges::replace_if(
        name.text, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
    const auto meaning = static_cast<Meaning>(first + find_name({names.begin() + first, names.end()}, name, "sign"));
    if (meaning == Meaning::speed_limit) value.fail("give its number, as in {speed_limit: 30}");
    return {meaning};
}

RoadSign read_traffic_light(const Value& value) {
    const Value no_keys;
    if (!value.is_map() && lower_case(value.text) != "true")
        value.fail_expecting("the time of each lamp, as in {green: 10, amber: 2, red: 10}");
    Fields fields(value.is_map() ? value : no_keys);
    RoadSign light;
    if (const Value* name = fields.optional("follows")) {
        light.follows = *name;
    } else {
        light.durations = {fields.number("green", rule::time, 10),
                           fields.number("amber", rule::time, fields.number("yellow", rule::time, 2)),
                           fields.number("red", rule::time, 10)};
        light.offset = fields.number("offset", rule::time, 0);
        if (std::ranges::max(light.durations) == 0) value.fail("no lamp is ever on; give one of them some time");
    }
    fields.finish();
    return light;
}

}  // namespace

bool read_sign_object(Fields& fields, AssetCache& assets, Object& object) {
    const Value* sign = fields.optional("sign");
    const Value* light = fields.optional("traffic_light");
    if (sign == nullptr && light == nullptr) return false;
    if (sign != nullptr && light != nullptr)
        light->fail("one item cannot be both a sign and a traffic light; make it two items");
    const RoadSign& read = object.sign.emplace(sign != nullptr ? read_road_sign(*sign) : read_traffic_light(*light));
    object.geom.mesh = assets.made_mesh(fmt::format("sign {} {}", name_of(read.meaning), read.number),
                                        [&] { return mesh_of_sign(read.meaning, read.number); });
    object.geom.mesh_scale.setConstant(fields.number("height", rule::length.between(0.01, 100), 2.4));
    return true;
}

void connect_traffic_lights(World& world) {
    const std::vector<SmartObject>& smart_objects = world.population.smart_objects;
    std::vector<std::string> names(smart_objects.size());
    std::ranges::transform(smart_objects, names.begin(), &SmartObject::name);
    for (Object& object : world.objects) {
        if (!object.sign || object.sign->follows.is_null()) continue;
        const std::size_t index =
            object.sign->smart_object.emplace(find_name(names, object.sign->follows, "smart object"));
        const auto is_dark = [](const SmartObject::State& state) {
            return lamp_named(state.name) == RoadSign::Meaning::dark;
        };
        if (std::ranges::all_of(smart_objects[index].states, is_dark))
            object.sign->follows.fail("no lamp would ever be on; name that smart object's states red, amber and green");
    }
}

}  // namespace simrob::host

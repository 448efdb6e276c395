#include "core/people/reading/character_reader.hpp"

#include <algorithm>

#include "core/model/keyword.hpp"
#include "core/model/letter_case.hpp"
#include "core/people/reading/route_reader.hpp"

namespace simrob::host {
namespace {

constexpr auto five_factors = std::to_array<std::pair<const char*, double Personality::*>>({
    {"openness", &Personality::openness},
    {"conscientiousness", &Personality::conscientiousness},
    {"extraversion", &Personality::extraversion},
    {"agreeableness", &Personality::agreeableness},
    {"neuroticism", &Personality::neuroticism},
});

std::optional<std::vector<Topic>> read_knowledge(const Value& value, const Directory& names) {
    if (is_keyword(value, "all")) return std::nullopt;
    std::vector<Topic> topics;
    if (is_keyword(value, "nothing")) return topics;
    for (const Value& name : one_or_many(value)) {
        std::ranges::copy(names.topics(name), std::back_inserter(topics));
    }
    std::ranges::sort(topics);
    return topics;
}

void read_likings(const Value& value, const Directory& names, Character& character) {
    if (!value.is_map()) value.fail_expecting("names, each with a number from -1 to 1, as in {robots: -0.5}");
    for (const Value& entry : value.children) {
        const Value name = Value::scalar(entry.key, entry.location, value.key);
        const double liking = rule::number.between(-1, 1).read(entry);
        if (std::ranges::count(names.profiles(), lower_case(entry.key), lower_case) > 0) {
            character.likes_profiles[names.profile(name)] = liking;
            continue;
        }
        for (const Topic& topic : names.topics(name)) {
            character.likes[topic] = liking;
        }
    }
}

}  // namespace

Personality PersonalityRange::draw(RandomStream chance) const {
    Personality drawn;
    for (const auto& [key, factor] : five_factors) {
        drawn.*factor = std::lerp(least.*factor, most.*factor, chance.uniform());
    }
    return drawn;
}

void read_character(Fields& fields, const Directory& names, std::shared_ptr<const Character>& character) {
    bool has_any = false;
    for (const char* key : {"sight", "field_of_view", "memory", "half_life", "knows", "likes"}) {
        has_any = fields.optional(key) != nullptr || has_any;
    }
    if (!has_any) return;
    names.mentions.perception = true;
    Character own = *character;
    own.sight = fields.number("sight", rule::length.between(0.1, 200), own.sight);
    own.field_of_view = fields.number("field_of_view", rule::angle.between(degree, 2 * pi + 1e-9), own.field_of_view);
    own.memory = fields.number("memory", rule::time.at_least(1), own.memory);
    own.half_life = fields.number("half_life", rule::time.at_least(0.5), own.half_life);
    if (const Value* knows = fields.optional("knows")) own.knows = read_knowledge(*knows, names);
    if (const Value* likes = fields.optional("likes")) read_likings(*likes, names, own);
    character = std::make_shared<const Character>(std::move(own));
}

void read_personality(Fields& fields, const Directory& names, PersonalityRange& range) {
    const Value* given = fields.optional("personality");
    if (given == nullptr) return;
    names.mentions.perception = true;
    Fields factors(*given);
    for (const auto& [key, factor] : five_factors) {
        const Value* value = factors.optional(key);
        if (value == nullptr) continue;
        std::tie(range.least.*factor, range.most.*factor) =
            value->is_list() ? read_interval(*value, rule::share)
                             : std::pair(rule::share.read(*value), rule::share.read(*value));
    }
    factors.finish();
}

void read_conduct(Fields& fields, const Directory& names, Conduct& conduct) {
    const Value* role = fields.optional("role");
    const Value* exit = fields.optional("exit");
    const Value* reaction = fields.optional("reaction");
    const Value* duties = fields.optional("before_leaving");
    for (const Value* given : {role, exit, reaction, duties}) {
        if (given != nullptr && !names.has_evacuation())
            given->fail("this has an effect only in an evacuation; add an `evacuation` with its `exits`");
    }
    if (role != nullptr) {
        conduct.role = static_cast<Conduct::Role>(find_name({"none", "leader", "dependant"}, *role, "role"));
        names.mentions.perception = names.mentions.perception || conduct.role != Conduct::Role::none;
    }
    if (exit != nullptr) {
        const std::vector<PlaceId> places = names.places(*exit);
        if (places.size() != 1 || std::ranges::count(names.exits, places.front()) == 0)
            exit->fail_expecting("the name of one of the evacuation's `exits`");
        conduct.exit = places.front();
    }
    if (reaction != nullptr) conduct.reaction = read_duration(*reaction);
    if (duties != nullptr) conduct.before_leaving = std::make_shared<const Route>(read_route(*duties, names));
}

}  // namespace simrob::host

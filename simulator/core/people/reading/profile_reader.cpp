#include "core/people/reading/profile_reader.hpp"

#include <set>

#include "core/model/colour.hpp"
#include "core/model/fields.hpp"
#include "core/people/reading/place_reader.hpp"
#include "core/people/reading/route_reader.hpp"

namespace simrob::host {
namespace {

Destination read_places(const Value& value, const Directory& names) {
    return {value, std::nullopt, names.places(value)};
}

Engagement read_engagement(const Value& item, const Directory& names) {
    Fields fields(item);
    Engagement engagement;
    const Value* go = fields.optional("go");
    const Value* visit = fields.optional("visit");
    const Value* fallback = fields.optional("else");
    engagement.is_fixed = go != nullptr;
    engagement.takes_nearest = fields.flag("nearest", false);
    engagement.chance = fields.number("chance", rule::share, 1);
    if (engagement.is_fixed) engagement.late_after = fields.number("late_after", rule::time, infinity);
    const Value* stay = engagement.is_fixed ? nullptr : fields.optional("stay");
    fields.optional("hours");
    fields.finish();
    if ((go == nullptr) == (visit == nullptr)) item.fail("a part of the day needs exactly one of go and visit");

    engagement.to = read_places(go != nullptr ? *go : fields.required("visit"), names);
    if (fallback != nullptr) engagement.fallback = read_places(*fallback, names);
    engagement.stay = stay != nullptr ? read_duration(*stay) : Duration{600, 1800};
    const Value& hours = fields.required("hours");
    engagement.span = read_daily_span(hours);
    if (engagement.span.until < engagement.span.from)
        hours.fail("this runs past midnight; put the earlier time first, or split it at 24:00");
    return engagement;
}

Need read_need(const Value& item, const Directory& names) {
    constexpr double morning = 8 * 3600;
    Fields fields(item);
    fields.optional("name");
    const Value* stay = fields.optional("stay");
    const Value* hours = fields.optional("hours");
    fields.optional("every");
    fields.optional("met_at");
    fields.finish();
    Need need{read_places(fields.required("met_at"), names), read_duration(fields.required("every")),
              stay != nullptr ? read_duration(*stay) : Duration{600, 1800},
              hours != nullptr ? read_daily_span(*hours) : DailySpan{morning}};
    if (need.every.least < 60)
        fields.required("every").fail("a need takes at least a minute to come back; give its unit, as in 4h");
    return need;
}

Criteria read_aversions(const Value& value, std::span<const PlaceScript> places) {
    std::set<std::string> known{"crowded"};
    for (const PlaceScript& place : places) {
        for (const auto& criterion : place.criteria) {
            known.insert(criterion.first);
        }
    }
    Criteria aversions = read_criteria(value);
    for (const Value& entry : value.children) {
        if (!known.contains(entry.key))
            entry.fail(unknown_name("criterion", entry.key, {known.begin(), known.end()}) + ". Places have `criteria`");
    }
    return aversions;
}

}  // namespace

void Traits::read(Fields& fields, const Directory& names) {
    constexpr NumberRule on_foot = rule::speed.between(0.01, 10);
    if (const Value* pace = fields.optional("speed"))
        speed = pace->is_list() ? read_interval(*pace, on_foot) : std::pair(on_foot.read(*pace), on_foot.read(*pace));
    radius = fields.number("radius", rule::length.between(0.05, 0.6), radius);
    height = fields.number("height", rule::length.between(0.3, 2.5), height);
    attention = fields.number("attention", rule::share, attention);
    if (const std::optional<Colour> given = read_colour(fields)) colour = given;
    if (const Value* given = fields.optional("home")) home = given;
    if (const Value* given = fields.optional("escort")) escort = given;
    takes_bus = fields.flag("takes_bus", takes_bus);
    read_character(fields, names, character);
    read_personality(fields, names, personality);
    read_conduct(fields, names, conduct);
}

Profile read_profile(const Value& item, const Directory& names, std::span<const PlaceScript> places, Traits& traits) {
    Fields fields(item);
    fields.optional("name");
    traits.read(fields, names);
    Profile profile{read_aversions(fields.section("avoids"), places)};
    for (const Value& part : fields.section("day").as_list()) {
        profile.day.push_back(read_engagement(part, names));
    }
    for (const Value& need : fields.section("needs").as_list()) {
        profile.needs.push_back(read_need(need, names));
    }
    const Value* bedtime = fields.optional("home_by");
    profile.bedtime = bedtime != nullptr ? read_time_of_day(*bedtime) : 22 * 3600;
    fields.finish();
    for (std::size_t i = 0; i < profile.day.size(); ++i) {
        if (profile.day[i].span.from < profile.bedtime) continue;
        fields.required("day").children[i].fail("these people are home by " + clock_text(profile.bedtime) +
                                                ", before this part of the day begins; set a later `home_by`");
    }
    traits.has_day = !profile.day.empty() || !profile.needs.empty();
    if (traits.home != nullptr) names.places(*traits.home);
    if (traits.escort != nullptr) names.profile(*traits.escort);
    return profile;
}

}  // namespace simrob::host

#include "core/people/reading/population_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/people/reading/camera_reader.hpp"
#include "core/people/reading/condition_reader.hpp"
#include "core/people/reading/evacuation_reader.hpp"
#include "core/people/reading/extent.hpp"
#include "core/people/reading/lift_reader.hpp"
#include "core/people/reading/people_reader.hpp"
#include "core/people/reading/place_reader.hpp"
#include "core/people/reading/route_reader.hpp"
#include "core/people/reading/rule_compiler.hpp"
#include "core/people/reading/smart_object_reader.hpp"
#include "core/people/reading/traffic_reader.hpp"
#include "core/people/steering.hpp"

namespace simrob::host {
namespace {

constexpr std::size_t most_of_a_kind = 2000;

/// The items' names after those in `names`. With a `prefix`, one may go without and is then numbered.
std::vector<std::string> list_names(const Value& items, std::size_t most, std::vector<std::string> names = {},
                                    std::string_view prefix = {}) {
    if (items.as_list().size() > most) items.fail(fmt::format("there are more than the limit of {}; use fewer", most));
    for (const Value& item : items.children) {
        Fields fields(item);
        const std::string name = prefix.empty() ? fields.required("name").as_text()
                                                : fields.text("name", fmt::format("{}_{}", prefix, names.size()));
        if (std::ranges::count(names, name) > 0) item.fail(fmt::format("the name '{}' is taken; choose another", name));
        names.push_back(name);
    }
    return names;
}

/// A condition could not tell two of the same name apart.
void check_names_are_free(const Value& items, const Scenario& scenario, bool are_people) {
    if (items.as_list().empty()) return;
    std::set<std::string_view> taken{any_person, any_person_or_robot, "them"};
    const auto take = [&](const auto& list) {
        for (const auto& item : list) {
            taken.insert(item.name);
        }
    };
    take(scenario.robots);
    take(scenario.world.objects);
    if (are_people) take(scenario.world.population.smart_objects);
    for (const Value& item : items.children) {
        if (const std::string name = item.item_name(); taken.contains(name))
            item.fail(fmt::format("'{}' already means something else; choose another name", name));
    }
}

Mood read_mood(const Value& item) {
    Fields fields(item);
    fields.optional("name");
    Mood mood{fields.number("pace", rule::number.between(0.1, 5), 1)};
    if (const Value* attention = fields.optional("attention")) mood.attention = rule::share.read(*attention);
    fields.finish();
    return mood;
}

Event read_event(const Value& item, std::size_t index, const Directory& names) {
    Fields fields(item);
    fields.optional("name");
    fields.optional("then");
    Event event{.when = read_conditions(fields.section("when"), names), .once = fields.flag("once", false)};
    fields.finish();
    Trigger trigger;
    if (!event.when.empty()) trigger = {names.may_be_person(event.when.front().who), index};
    event.then = read_actions(fields.required("then"), names, trigger);
    if (event.then.empty()) item.fail("this event does nothing; list its actions under `then`");
    return event;
}

/// Each is an event after all the others.
void name_rules(const Value& rules, std::vector<std::string>& events) {
    for (std::size_t i = 0; i < rules.children.size(); ++i) {
        const std::string name = fmt::format("rule_{}", i);
        if (std::ranges::count(events, name) > 0)
            rules.children[i].fail(
                fmt::format("this rule's name is {}, and an event has the same name; rename one of the two", name));
        events.push_back(name);
    }
}

Beacon read_beacon(const Value& item, const Directory& names) {
    Fields fields(item);
    fields.optional("name");
    const Value* who = fields.optional("who");
    const Value& at = fields.required("at");
    Beacon beacon;
    beacon.at = Destination{at, read_point(at)};
    beacon.within = fields.number("within", rule::length.positive(), infinity);
    beacon.candidates =
        names.people(who != nullptr ? *who : Value::scalar(std::string(any_person), item.location, "who"));
    beacon.role = read_route(fields.required("role"), names);
    fields.finish();
    return beacon;
}

}  // namespace

PopulationReader::PopulationReader(Fields& fields)
    : clock_(fields.optional("clock")),
      places_(fields.section("places")),
      profiles_(fields.section("profiles")),
      moods_(fields.section("moods")),
      people_(fields.section("people")),
      smart_objects_(fields.section("smart_objects")),
      events_(fields.section("events")),
      rules_(fields.section("rules")),
      beacons_(fields.section("beacons")),
      signposts_(fields.section("signposts")),
      evacuation_(fields.section("evacuation")),
      lifts_(fields.section("lifts")),
      traffic_(fields.section("traffic")),
      camera_(fields.section("camera")) {}

void PopulationReader::read_names(Scenario& scenario, Directory& names) const {
    Population& population = scenario.world.population;
    population.places = outline_places(places_, scenario.world);
    names.wider_kinds = read_wider_kinds(places_);
    population.moods = list_names(moods_, most_of_a_kind, {"calm"});
    population.events = list_names(events_, most_of_a_kind, {}, "event");
    names.beacons = list_names(beacons_, most_of_a_kind);
    list_names(smart_objects_, most_of_a_kind);
    for (const Value& item : smart_objects_.children) {
        population.smart_objects.push_back(outline_smart_object(item));
        names.is_usable.push_back(item.find("queue") != nullptr);
    }
    population.people = name_people(people_, names, names.profiles());
    if (evacuation_.is_null()) return;
    if (population.people.empty()) evacuation_.fail("there is nobody to evacuate; add `people`");
    outline_evacuation(evacuation_, names);
}

void PopulationReader::read_fittings(Scenario& scenario, Directory& names, const MeshLoader& load_mesh,
                                     Script& script) const {
    constexpr std::size_t most_lifts = 100;
    list_names(lifts_, most_lifts);
    names.first_lift = names.is_usable.size();
    for (const Value& item : lifts_.children) {
        script.lifts.push_back(read_lift(item, names, scenario.world));
        names.is_usable.push_back(false);
    }
    list_names(signposts_, most_of_a_kind, {}, "signpost");
    for (const Value& item : signposts_.children) {
        script.signposts.push_back(read_signpost(item, names, scenario.world.objects));
    }
    if (!traffic_.is_null()) script.roads = read_traffic(traffic_, names, load_mesh, scenario);
    if (scenario.step > decision_period + 1e-9 && (!script.lifts.empty() || !traffic_.is_null()))
        (traffic_.is_null() ? lifts_ : traffic_)
            .fail("this needs a `physics.step` of at most 0.1 s; lower `physics.step`");
}

void PopulationReader::read_events(Population& population, const Directory& names, Script& script) const {
    for (const Value& item : events_.children) {
        script.events.push_back(read_event(item, script.events.size(), names));
    }
    if (rules_.as_list().size() > most_of_a_kind)
        rules_.fail(fmt::format("there are more than the limit of {}; use fewer", most_of_a_kind));
    for (const Value& rule : rules_.children) {
        script.events.push_back(read_event(compile_rule(rule, names), script.events.size(), names));
    }
    name_rules(rules_, population.events);
    for (const Value& item : beacons_.children) {
        script.beacons.push_back(read_beacon(item, names));
    }
}

void PopulationReader::read_into(Scenario& scenario, const MeshLoader& load_mesh) const {
    Population& population = scenario.world.population;
    const std::vector<std::string> profiles = list_names(profiles_, most_profiles);
    Directory names(scenario, profiles);
    Script script{.moods = {Mood()}};

    // All names first, since anything may refer to anything.
    population.clock = clock_ != nullptr ? read_time_of_day(*clock_) : 12 * 3600;
    read_names(scenario, names);
    read_fittings(scenario, names, load_mesh, script);
    check_names_are_free(smart_objects_, scenario, false);
    check_names_are_free(lifts_, scenario, false);
    check_names_are_free(profiles_, scenario, true);
    check_names_are_free(people_, scenario, true);

    script.places = describe_places(places_, names, population.places);
    std::ranges::transform(moods_.children, std::back_inserter(script.moods), read_mood);
    std::vector<Traits> traits(profiles.size());
    for (std::size_t i = 0; i < profiles.size(); ++i) {
        script.profiles.push_back(read_profile(profiles_.children[i], names, script.places, traits[i]));
    }
    script.people = describe_people(people_, names, traits, scenario.seed, population);
    for (const Value& item : smart_objects_.children) {
        script.smart_objects.push_back(
            describe_smart_object(item, script.smart_objects.size(), names, scenario.world.objects));
    }
    script.smart_objects.resize(population.smart_objects.size(),
                                {std::vector<SmartObjectScript::State>(lift_phase_names.size())});
    read_events(population, names, script);
    if (names.has_evacuation()) script.evacuation = read_evacuation(evacuation_, names);
    population.extent = scripted_extent(script, population.places);
    scenario.world.camera_events = read_camera_events(camera_, names);
    script.has_perception = names.mentions.perception;
    script.notables = names.mentions.notables;
    if (!population.is_empty() || !script.roads.vehicles.empty())
        scenario.script = std::make_shared<const Script>(std::move(script));
}

}  // namespace simrob::host

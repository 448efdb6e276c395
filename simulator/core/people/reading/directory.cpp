#include "core/people/reading/directory.hpp"

#include <algorithm>

#include "core/model/fields.hpp"
#include "core/model/letter_case.hpp"

namespace simrob::host {
namespace {

std::vector<std::string> names_in(const auto& list, std::vector<std::string> names = {}) {
    for (const auto& item : list) {
        names.push_back(item.name);
    }
    return names;
}

std::string spelling_of(const std::vector<std::string>& known, const Value& name, std::string_view noun) {
    return known[find_name(known, name, noun)];
}

}  // namespace

std::span<const Value> one_or_many(const Value& value) {
    return value.is_list() || value.is_null() ? std::span(value.children) : std::span(&value, 1);
}

bool is_point(const Value& value) {
    return value.is_list() && !value.children.empty() &&
           value.children.front().text.find_first_of("+-.0123456789") == 0;
}

std::vector<std::string> Directory::individuals() const {
    return names_in(population_.people,
                    names_in(population_.smart_objects, names_in(scenario_.world.objects, names_in(scenario_.robots))));
}

std::vector<std::string> Directory::subjects() const {
    std::vector<std::string> known = profiles_;
    if (!population_.people.empty()) known.emplace_back(any_person);
    known.emplace_back(any_person_or_robot);
    std::ranges::copy(individuals(), std::back_inserter(known));
    return known;
}

std::vector<std::string> Directory::audiences() const {
    std::vector<std::string> known = profiles_;
    known.emplace_back(any_person);
    return names_in(population_.people, known);
}

std::vector<std::string> Directory::place_names() const {
    std::vector<std::string> known;
    for (const Place& place : population_.places) {
        if (std::ranges::count(known, place.kind) == 0) known.push_back(place.kind);
    }
    for (const Place& place : population_.places) {
        if (place.name != place.kind) known.push_back(place.name);
    }
    for (const auto& declared : wider_kinds) {
        if (std::ranges::count(known, declared.first) == 0) known.push_back(declared.first);
    }
    return known;
}

std::vector<std::string> Directory::smart_objects() const {
    return names_in(population_.smart_objects);
}

bool Directory::is_only_a_place(const std::string& name) const {
    const auto is_in = [&](const std::vector<std::string>& known) {
        return std::ranges::count(known, lower_case(name), lower_case) > 0;
    };
    return is_in(place_names()) && !is_in(individuals());
}

std::string Directory::individual(const Value& name) const {
    return spelling_of(individuals(), name, population_.is_empty() ? "robot or object" : "robot, object or person");
}

std::string Directory::subject(const Value& name) const {
    if (population_.is_empty()) return individual(name);
    return spelling_of(subjects(), name, "robot, object, person or profile");
}

std::string Directory::robot(const Value& name) const {
    return spelling_of(names_in(scenario_.robots), name, "robot");
}

std::optional<std::vector<std::string>> Directory::states_of(const std::string& subject) const {
    const bool may_be_robot = subject.empty() || (subject == any_person_or_robot && !scenario_.robots.empty());
    if (may_be_robot || std::ranges::count(scenario_.robots, subject, &RobotEntry::name) > 0) return std::nullopt;
    if (std::ranges::count(scenario_.world.objects, subject, &Object::name) > 0) return std::vector<std::string>();
    const auto smart_object = std::ranges::find(population_.smart_objects, subject, &SmartObject::name);
    if (smart_object != population_.smart_objects.end()) return names_in(smart_object->states);
    std::vector<std::string> states = population_.moods;
    std::ranges::copy(names_of(Activity()), std::back_inserter(states));
    std::ranges::copy(names_of(Emotion()), std::back_inserter(states));
    return states;
}

bool Directory::may_be_person(const std::string& subject) const {
    return !subject.empty() && std::ranges::any_of(population_.people, [&](const Person& one) {
        return subject == any_person || subject == any_person_or_robot || subject == one.name || subject == one.profile;
    });
}

std::size_t Directory::person(const Value& name) const {
    for (std::size_t i = people_by_name_.size(); i < population_.people.size(); ++i) {
        people_by_name_.emplace(population_.people[i].name, i);
    }
    const auto found = people_by_name_.find(name.as_text());
    return found != people_by_name_.end() ? found->second : find_name(names_in(population_.people), name, "person");
}

std::vector<std::size_t> Directory::people(const Value& names) const {
    const std::vector<std::string> known = audiences();
    std::vector<std::string> wanted;
    for (const Value& name : one_or_many(names)) {
        wanted.push_back(spelling_of(known, name, "person or profile"));
    }
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < population_.people.size(); ++i) {
        const Person& one = population_.people[i];
        const auto means_them = [&](const std::string& name) {
            return name == any_person || name == one.name || name == one.profile;
        };
        if (std::ranges::any_of(wanted, means_them)) found.push_back(i);
    }
    if (found.empty()) names.fail("no person matches this name; add such a person under `people`");
    return found;
}

std::vector<PlaceId> Directory::places_called(const std::string& name_or_kind) const {
    const std::vector<Place>& all = population_.places;
    std::vector<PlaceId> found;
    for (PlaceId id = 0; id < all.size(); ++id) {
        const auto wider = wider_kinds.find(all[id].kind);
        if (all[id].name == name_or_kind || all[id].kind == name_or_kind ||
            (wider != wider_kinds.end() && wider->second.contains(name_or_kind)))
            found.push_back(id);
    }
    return found;
}

std::vector<PlaceId> Directory::places(const Value& names) const {
    std::vector<PlaceId> found;
    for (const Value& name : one_or_many(names)) {
        std::vector<PlaceId>& known = places_by_text_[name.as_text()];
        if (known.empty()) known = places_called(spelling_of(place_names(), name, "place"));
        found.insert(found.end(), known.begin(), known.end());
    }
    if (const auto listed = one_or_many(names); found.empty() && !listed.empty())
        listed.front().fail("the world has no place of the kind '" + listed.front().text + "'; add one");
    if (found.empty()) names.fail_expecting("the name or kind of a place");
    return found;
}

Destination Directory::destination(const Value& value) const {
    if (is_point(value)) return {value, read_point(value)};
    return {value, std::nullopt, places(value)};
}

std::size_t Directory::profile(const Value& name) const {
    return find_name(profiles_, name, "profile");
}

std::size_t Directory::smart_object(const Value& name) const {
    return find_name(smart_objects(), name, "smart object");
}

std::size_t Directory::state(std::size_t smart_object, const Value& name) const {
    return find_name(names_in(population_.smart_objects[smart_object].states), name, "state");
}

std::size_t Directory::mood(const Value& name) const {
    return find_name(population_.moods, name, "mood");
}

std::size_t Directory::notable(const Value& name) const {
    std::vector<std::string>& notables = mentions.notables;
    mentions.perception = true;
    auto found = std::ranges::find(notables, name.as_text());
    if (found != notables.end()) return found - notables.begin();
    const std::string spelt =
        spelling_of(names_in(population_.people, names_in(scenario_.world.objects, names_in(scenario_.robots))), name,
                    "robot, object or person");
    found = std::ranges::find(notables, spelt);
    if (found == notables.end()) found = notables.insert(found, spelt);
    return found - notables.begin();
}

std::vector<Topic> Directory::topics(const Value& name) const {
    std::vector<Topic> found;
    if (lower_case(name.as_text()) == "robots") {
        for (std::size_t robot = 0; robot < scenario_.robots.size(); ++robot) {
            found.push_back(Topic::of_notable(robot));
        }
        return found;
    }
    if (!places_by_text_.contains(name.text) && std::ranges::count(mentions.notables, name.text) == 0) {
        std::vector<std::string> known = place_names();
        const std::size_t place_count = known.size();
        std::ranges::copy(individuals(), std::back_inserter(known));
        if (find_name(known, name, "place, robot, object or person") < place_count) places(name);
    }
    if (!places_by_text_.contains(name.text)) return {Topic::of_notable(notable(name))};
    std::ranges::transform(places(name), std::back_inserter(found), Topic::of_place);
    return found;
}

std::size_t Directory::event(const Value& name) const {
    return find_name(population_.events, name, "event");
}

}  // namespace simrob::host

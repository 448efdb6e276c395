#include "core/people/reading/people_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>

#include "core/model/random.hpp"
#include "core/people/reading/route_reader.hpp"

namespace simrob::host {
namespace {

constexpr std::size_t most_people = 200'000;

/// Those of one profile dress alike.
Colour usual_clothes(std::size_t number) {
    constexpr auto wardrobe = std::to_array<Colour>({{0.16F, 0.47F, 0.84F},
                                                     {0.92F, 0.41F, 0.20F},
                                                     {0.11F, 0.69F, 0.48F},
                                                     {0.93F, 0.63F, 0.00F},
                                                     {0.91F, 0.48F, 0.64F},
                                                     {0.42F, 0.35F, 0.80F},
                                                     {0.80F, 0.22F, 0.22F}});
    return wardrobe.at(number % wardrobe.size());
}

class PersonAdder {
public:
    PersonAdder(const Directory& names, std::span<const Traits> traits, std::uint64_t seed, Population& population)
        : names_(names), traits_(traits), seed_(seed), population_(population), residents_(population.places.size()) {}

    std::vector<PersonScript> read(const std::vector<Value>& items) {
        scripts_.reserve(items.size());
        own_traits_.reserve(items.size());
        for (const Value& item : items) {
            read_person(item);
        }
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (own_traits_[i].home != nullptr && own_traits_[i].escort == nullptr) house(i, *own_traits_[i].home);
        }
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (own_traits_[i].escort != nullptr) find_escort(i, *own_traits_[i].escort);
        }
        for (std::size_t i = 0; i < items.size(); ++i) {
            settle(scripts_[i], items[i]);
        }
        return std::move(scripts_);
    }

private:
    void read_person(const Value& item) {
        const std::size_t index = scripts_.size();
        Fields fields(item);
        Person& person = population_.people[index];
        PersonScript& script = scripts_.emplace_back();
        fields.optional("name");
        if (const Value* profile = fields.optional("profile")) script.profile = names_.profile(*profile);
        Traits& traits = own_traits_.emplace_back(script.profile ? traits_[*script.profile] : plain_traits_);
        traits.read(fields, names_);
        person.radius = traits.radius;
        person.height = traits.height;
        person.colour = traits.colour.value_or(usual_clothes(script.profile.value_or(index)));
        script.speed =
            std::lerp(traits.speed.first, traits.speed.second, RandomStream(seed_, "speed/" + person.name).uniform());
        script.attention = traits.attention;
        script.takes_bus = traits.takes_bus;
        script.character = traits.character;
        script.personality = traits.personality.draw(RandomStream(seed_, "personality/" + person.name));
        script.conduct = traits.conduct;
        script.yaw = fields.number("yaw", rule::angle, 0);
        if (const Value* at = fields.optional("at")) script.start = names_.destination(*at);
        if (const Value* mood = fields.optional("mood")) script.mood = names_.mood(*mood);
        read_business(fields, script);
        fields.finish();
        if (traits.has_day && traits.home == nullptr && traits.escort == nullptr && !script.leader)
            item.fail("this person's profile has a `day` or `needs`, so the profile needs a `home`; add one");
    }

    void read_business(Fields& fields, PersonScript& script) const {
        const Value* goal = fields.optional("goal");
        const Value* route = fields.optional("route");
        const Value* leader = fields.optional("follows");
        script.loops = fields.flag("loop", false);
        script.is_guided = fields.flag("guided", false);
        if (std::ranges::count(std::array{goal, route, leader}, nullptr) < 2)
            fields.mapping().fail("a person takes only one of goal, route and follows; remove the others");
        if (goal != nullptr && !goal->children.empty() && goal->children.front().is_list())
            goal->fail("this is a list of points; write it as a `route`");
        if (goal != nullptr) script.route = {going_to(*goal, names_)};
        if (route != nullptr) script.route = read_route(*route, names_);
        if (leader != nullptr) script.leader = names_.person(*leader);
        if (script.loops && script.route.empty())
            fields.required("loop").fail("there is nothing to repeat; add a `route`");
    }

    bool has_room(PlaceId home) const { return residents_[home] < population_.places[home].capacity.value_or(INT_MAX); }

    /// In the emptiest of the places that `homes` names.
    void house(std::size_t person, const Value& homes) {
        const PlaceId home = std::ranges::min(names_.places(homes), {},
                                              [&](PlaceId id) { return std::pair(!has_room(id), residents_[id]); });
        if (!has_room(home)) {
            homes.fail(fmt::format("there is no room left for '{}'; add homes, or raise their `capacity`",
                                   population_.people[person].name));
        }
        ++residents_[home];
        scripts_[person].home = Destination{homes, std::nullopt, {home}};
    }

    /// The one with the fewest companions, and with room at home.
    void find_escort(std::size_t person, const Value& profile) {
        const std::size_t wanted = names_.profile(profile);
        const auto [entry, is_new] = escorts_.try_emplace(wanted);
        std::deque<std::size_t>& in_turn = entry->second;
        for (std::size_t i = 0; is_new && i < scripts_.size(); ++i) {
            if (scripts_[i].profile == wanted && own_traits_[i].escort == nullptr) in_turn.push_back(i);
        }
        std::optional<std::size_t> escort;
        for (; !escort && !in_turn.empty(); in_turn.pop_front()) {
            const std::optional<Destination>& home = scripts_[in_turn.front()].home;
            if (!home || has_room(home->places.front())) escort = in_turn.front();
        }
        if (!escort) {
            profile.fail(
                fmt::format("nobody of this profile has room at home for '{}'; add a person of this profile, or raise "
                            "the `capacity`",
                            population_.people[person].name));
        }
        in_turn.push_back(*escort);
        scripts_[person].leader = escort;
        scripts_[person].home = scripts_[*escort].home;
        if (const std::optional<Destination>& home = scripts_[person].home) ++residents_[home->places.front()];
    }

    void settle(PersonScript& script, const Value& item) const {
        if (script.leader && scripts_[*script.leader].leader)
            item.fail("this person's leader also follows someone; let everyone in a group follow the same person");
        if (!script.start.written.is_null()) return;
        if (script.home) {
            script.start = *script.home;
        } else if (!script.leader) {
            item.fail("a person needs somewhere to start; add `at: [x, y]`, or a `home`");
        }
    }

    const Directory& names_;
    std::span<const Traits> traits_;
    std::uint64_t seed_;
    Population& population_;
    std::vector<PersonScript> scripts_;
    std::vector<Traits> own_traits_;
    std::vector<int> residents_;  ///< of each place
    Traits plain_traits_;
    std::map<std::size_t, std::deque<std::size_t>> escorts_;  ///< by profile; whose turn it is comes first
};

}  // namespace

std::vector<Person> name_people(const Value& items, const Directory& names, const std::vector<std::string>& profiles) {
    if (items.as_list().size() > most_people)
        items.fail(fmt::format("there are more than the limit of {} people; use fewer", most_people));
    std::vector<Person> people;
    std::set<std::string> taken;
    for (const Value& item : items.children) {
        Fields fields(item);
        const Value* profile = fields.optional("profile");
        const Person& person = people.emplace_back(Person{fields.text("name", fmt::format("person_{}", people.size())),
                                                          profile != nullptr ? profiles[names.profile(*profile)] : ""});
        if (!taken.insert(person.name).second)
            item.fail(fmt::format("two people are named '{}'; rename one", person.name));
    }
    return people;
}

std::vector<PersonScript> describe_people(const Value& items, const Directory& names, std::span<const Traits> traits,
                                          std::uint64_t seed, Population& population) {
    return PersonAdder(names, traits, seed, population).read(items.as_list());
}

}  // namespace simrob::host

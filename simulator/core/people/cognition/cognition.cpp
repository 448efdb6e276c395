#include "core/people/cognition/cognition.hpp"

#include <algorithm>

namespace simrob::host {
namespace {

constexpr std::size_t decisions_a_look = 5;
constexpr double look_period = decisions_a_look * decision_period;

}  // namespace

Cognition::Cognition(std::vector<CognitiveState>& states, const WorldState& world_state, const Crowd& crowd,
                     const PlaceAccess& access, const Hazards& hazards)
    : states_(states),
      world_state_(world_state),
      script_(*world_state.scenario().script),
      crowd_(crowd),
      perception_(world_state, crowd, access, hazards) {
    if (!script_.has_perception) return;
    for (std::size_t person = 0; person < crowd.size(); ++person) {
        if (script_of(person).conduct.role == Conduct::Role::leader) leaders_.push_back(person);
    }
    if (!states.empty()) return;
    states.resize(crowd.size());
    for (std::size_t person = 0; person < crowd.size(); ++person) {
        const std::optional<std::vector<Topic>>& knows = script_of(person).character->knows;
        for (const Topic& topic : knows ? std::span(*knows) : std::span<const Topic>()) {
            const auto now =
                topic.kind == Topic::Kind::notable ? perception_.whereabouts_of(topic.index) : std::nullopt;
            if (now) states[person].memory.learn({topic, Source::start, true, now->foot, 0});
        }
    }
}

Sight Cognition::sight_of(std::size_t person) const {
    Sight sight(world_state_, crowd_, person);
    sight.looks_all_round = states_[person].is_alert || !states_[person].seeks.empty();
    return sight;
}

const Memory::Entry* Cognition::recall(std::size_t person, Topic topic) const {
    return is_on() ? states_[person].memory.find(topic) : nullptr;
}

bool Cognition::knows(std::size_t person, PlaceId place) const {
    return !is_on() || perception_.is_familiar(person, place) || recall(person, Topic::of_place(place)) != nullptr;
}

bool Cognition::believes_shut(std::size_t person, PlaceId place) const {
    const Memory::Entry* entry = recall(person, Topic::of_place(place));
    return entry != nullptr && !entry->is_available;
}

bool Cognition::has_in_sight(std::size_t person, Topic topic) const {
    const Memory::Entry* entry = recall(person, topic);
    return entry != nullptr && entry->source == Source::seen && entry->time >= states_[person].looked_at &&
           (entry->is_available || topic.kind == Topic::Kind::place);
}

void Cognition::turn_away(std::size_t person, PlaceId place, double time) {
    constexpr double annoyance = -0.3;
    if (!is_on()) return;
    News news;
    perception_.notice(person, place, time, states_[person].memory, news);
    appraise(person, {.desirability = annoyance});
}

/// To one of those beside them, in turn; and in an evacuation, to the leaders who call out.
void Cognition::listen(std::size_t person, const Sight& sight, double time, News& news) {
    constexpr double talking = 2;   // m
    constexpr double calling = 10;  // m
    const Vec3& feet = crowd_[person].spot.position;
    const auto hear = [&](std::size_t speaker, double within) {
        const Vec3& theirs = crowd_[speaker].spot.position;
        const bool is_heard = speaker != person && crowd_[speaker].is_present() && (theirs - feet).norm() <= within &&
                              sight.is_in_view(theirs + Vec3(0, 0, 0.9 * crowd_.height_of(speaker)));
        if (is_heard)
            perception_.listen(speaker, states_[speaker].memory, states_[person].seeks, time, states_[person].memory,
                               news);
        return is_heard;
    };
    std::vector<std::size_t> beside;
    crowd_.grid().around(feet.head<2>(), talking, [&](const Pedestrian& other) {
        if (other.person != person && (crowd_[other.person].spot.position - feet).norm() <= talking)
            beside.push_back(other.person);
    });
    std::ranges::sort(beside);
    if (!beside.empty()) hear(beside[static_cast<std::size_t>(time / look_period) % beside.size()], talking);
    for (const std::size_t leader : leaders_) {
        if (states_[leader].is_alert && hear(leader, calling)) news.is_called = true;
    }
}

void Cognition::take_turn(Look& look, double time) {
    CognitiveState& self = states_[look.person];
    const PersonScript& script = script_of(look.person);
    const Sight sight = sight_of(look.person);
    self.looked_at = time;
    self.feelings.fade(look_period, script.character->half_life, script.personality);
    listen(look.person, sight, time, look.news);
    perception_.look(look.person, sight, time, self.memory, look.news);
    self.memory.forget_before(time - script.character->memory);
    appraise_surroundings(look.person, sight, time);
}

std::span<const Cognition::Look> Cognition::advance(double time) {
    looks_.clear();
    if (!is_on()) return looks_;
    robots_.clear();
    touched_.clear();
    for (const Obstacle& thing : crowd_.obstacles()) {
        if (!thing.is_robot) continue;
        robots_.push_back(&thing);
        crowd_.grid().around(thing.centre, thing.reach(), [&](const Pedestrian& one) {
            if (crowd_[one.person].touched_at > time - look_period - 1.5 * decision_period)
                touched_.push_back(one.person);
        });
    }
    // All look at the start, before anyone sets out.
    const auto decision = static_cast<std::size_t>(std::lround(time / decision_period));
    for (std::size_t person = decision % decisions_a_look; person < states_.size();
         person += decision == 0 ? 1 : decisions_a_look) {
        if (!crowd_[person].is_lost()) take_turn(looks_.emplace_back(Look{static_cast<std::uint32_t>(person)}), time);
    }
    return looks_;
}

std::string Cognition::name_of(Topic topic) const {
    if (topic.kind == Topic::Kind::place) return world_state_.scenario().world.population.places[topic.index].name;
    if (topic.kind == Topic::Kind::notable) return script_.notables[topic.index];
    return script_.evacuation ? script_.evacuation->hazards[topic.index].name : "";
}

std::vector<Awareness> Cognition::describe() const {
    std::vector<Awareness> minds;
    minds.reserve(states_.size());
    for (std::uint32_t person = 0; person < states_.size(); ++person) {
        const CognitiveState& self = states_[person];
        const Character& character = *script_of(person).character;
        const double field_of_view = self.is_alert || !self.seeks.empty() ? 2 * pi : character.field_of_view;
        Awareness& mind =
            minds.emplace_back(Awareness{person, character.sight, field_of_view, {}, self.feelings.intensities()});
        mind.memories.reserve(self.memory.entries().size());
        for (const Memory::Entry& entry : self.memory.entries()) {
            mind.memories.push_back({name_of(entry.topic), entry.position, entry.time, entry.source,
                                     entry.topic.kind == Topic::Kind::place, entry.is_available,
                                     has_in_sight(person, entry.topic)});
        }
    }
    return minds;
}

}  // namespace simrob::host

#include "core/people/cognition/perception.hpp"

#include <algorithm>

namespace simrob::host {
namespace {

void take_in(const Memory::Entry& entry, Memory& memory, News& news) {
    if (!memory.learn(entry)) return;
    news.is_any = true;
    news.bars_a_way = news.bars_a_way || (entry.topic.kind == Topic::Kind::place && !entry.is_available);
}

std::optional<EntityId> entity_named(const WorldState& world_state, const std::string& name) {
    const Scenario& scenario = world_state.scenario();
    const auto robot = std::ranges::find(scenario.robots, name, &RobotEntry::name);
    if (robot != scenario.robots.end()) return world_state.vehicles[robot - scenario.robots.begin()].id;
    const auto object = std::ranges::find(scenario.world.objects, name, &Object::name);
    if (object != scenario.world.objects.end()) return static_cast<EntityId>(object - scenario.world.objects.begin());
    const std::vector<Person>& people = scenario.world.population.people;
    const auto person = std::ranges::find(people, name, &Person::name);
    return person != people.end() ? std::optional(world_state.person_id(person - people.begin())) : std::nullopt;
}

}  // namespace

Perception::Perception(const WorldState& world_state, const Crowd& crowd, const PlaceAccess& access,
                       const Hazards& hazards)
    : world_state_(world_state),
      script_(*world_state.scenario().script),
      places_(world_state.scenario().world.population.places),
      crowd_(crowd),
      access_(access),
      hazards_(hazards) {
    std::ranges::transform(places_, std::back_inserter(outlines_), &Place::bounds);
    for (const std::string& name : script_.notables) {
        notables_.push_back(entity_named(world_state, name));
    }
}

std::optional<Whereabouts> Perception::whereabouts_of(std::size_t notable) const {
    const std::optional<EntityId>& id = notables_[notable];
    if (!id) return std::nullopt;
    if (*id >= world_state_.person_id(0)) {
        const std::size_t person = *id - world_state_.person_id(0);
        if (crowd_[person].mobility == Mobility::gone) return std::nullopt;
        const Vec3& feet = crowd_[person].spot.position;
        return Whereabouts{*id, feet, feet + Vec3(0, 0, 0.8 * crowd_.height_of(person)), crowd_.seen(person).radius};
    }
    const Bounds box = world_state_.is_robot(*id)
                           ? world_state_.vehicle(*id).bounds()
                           : transformed(world_state_.scenario().world.objects[*id].geom.envelope().bounds(),
                                         world_state_.pose_of_object(*id));
    return Whereabouts{
        *id, {box.center().x(), box.center().y(), box.min().z()}, box.center(), box.sizes().head<2>().maxCoeff() / 2};
}

Vec3 Perception::middle_of(PlaceId place) const {
    return {outlines_[place].center().x(), outlines_[place].center().y(), places_[place].level};
}

bool Perception::is_familiar(std::size_t person, PlaceId place) const {
    const PersonScript& script = script_.people[person];
    const std::optional<std::vector<Topic>>& knows = script.character->knows;
    if (!knows || std::ranges::binary_search(*knows, Topic::of_place(place)) || script.conduct.exit == place ||
        (script.home && script.home->places.front() == place))
        return true;
    if (!script_.evacuation) return false;
    const auto leads_there = [&](const Step& step) { return std::ranges::count(step.to.places, place) > 0; };
    return std::ranges::any_of(script_.evacuation->afterwards, leads_there) ||
           (script.conduct.role == Conduct::Role::leader &&
            std::ranges::count(script_.evacuation->exits.places, place) > 0);
}

/// By its middle, its near edge or one of its corners, each at the height of a chest.
bool Perception::sees_place(const Sight& sight, const Vec3& feet, PlaceId place) const {
    constexpr double chest = 1.2;  // m
    constexpr double inset = 0.4;  // m, which is past the wall round it
    const Place& seen = places_[place];
    const Vec2 middle = outlines_[place].center();
    const auto sees = [&](const Vec2& edge) {
        const Vec2 point = edge + (middle - edge) * std::min(inset / std::max((middle - edge).norm(), 1e-9), 1.0);
        return sight.sees(
            {point.x(), point.y(),
             (seen.covers(feet.z()) && !seen.height ? std::max(feet.z(), seen.level) : seen.level) + chest});
    };
    const Vec2 nearest = feet.head<2>().cwiseMax(outlines_[place].min()).cwiseMin(outlines_[place].max());
    return sees(middle) || (seen.contains(nearest) && sees(nearest)) || std::ranges::any_of(seen.outline, sees);
}

void Perception::notice(std::size_t person, PlaceId place, double time, Memory& memory, News& news) const {
    const bool has_room = !access_.is_full(place) || access_.is_within(crowd_[person].place, place);
    take_in({Topic::of_place(place), Source::seen, access_.states()[place].is_open && has_room, middle_of(place), time},
            memory, news);
}

void Perception::look_at_notables(std::size_t person, const Sight& sight, double time, Memory& memory,
                                  News& news) const {
    constexpr double sure_within = 4;  // m; from there they can tell that something is not where it was
    for (std::size_t notable = 0; notable < notables_.size(); ++notable) {
        if (notables_[notable] == world_state_.person_id(person)) continue;
        const Topic topic = Topic::of_notable(notable);
        if (const auto now = whereabouts_of(notable); now && sight.sees(now->middle, now->id)) {
            take_in({topic, Source::seen, true, now->foot, time}, memory, news);
            continue;
        }
        const Memory::Entry* last = memory.find(topic);
        if (last == nullptr || !last->is_available || (last->position - sight.eye()).norm() > sure_within) continue;
        if (sight.sees(last->position + Vec3(0, 0, 0.3)))
            take_in({topic, Source::seen, false, last->position, time}, memory, news);
    }
}

/// Learning the way to a place does not undo their knowing that it is closed.
void Perception::hear_of(PlaceId place, Source source, double time, Memory& memory, News& news) const {
    const Memory::Entry* known = memory.find(Topic::of_place(place));
    if (known == nullptr || known->is_available)
        take_in({Topic::of_place(place), source, true, middle_of(place), time}, memory, news);
}

void Perception::read_signs(const Sight& sight, double time, Memory& memory, News& news) const {
    constexpr double face = 0.1;  // m before the middle of its plate
    for (const Signpost& sign : script_.signposts) {
        const Vec3 reader = sign.pose.to_local(sight.eye());
        if (reader.x() <= face || reader.norm() > sign.range || !sight.sees(sign.pose.to_parent({face, 0, 0})))
            continue;
        for (const PlaceId place : sign.shows) {
            hear_of(place, Source::sign, time, memory, news);
        }
    }
}

void Perception::look(std::size_t person, const Sight& sight, double time, Memory& memory, News& news) const {
    const Walker& walker = crowd_[person];
    read_signs(sight, time, memory, news);
    for (PlaceId place = 0; place < places_.size(); ++place) {
        if (outlines_[place].squaredExteriorDistance(sight.eye().head<2>()) > sight.range() * sight.range()) continue;
        if (access_.is_within(walker.place, place) || sees_place(sight, walker.spot.position, place))
            notice(person, place, time, memory, news);
    }
    look_at_notables(person, sight, time, memory, news);
    for (std::size_t hazard = 0; hazard < hazards_.size(); ++hazard) {
        const auto is_in_view = [&](const Vec3& cell) { return sight.is_in_view(cell + Vec3(0, 0, 1)); };
        if (const std::optional<Vec3> cell =
                hazards_.nearest_seen(hazard, walker.spot.position, sight.range(), is_in_view))
            take_in({Topic::of_hazard(hazard), Source::seen, true, *cell, time}, memory, news);
    }
}

void Perception::listen(std::size_t speaker, const Memory& speakers, std::span<const Topic> seek, double time,
                        Memory& memory, News& news) const {
    for (Memory::Entry entry : speakers.entries()) {
        entry.source = Source::told;
        take_in(entry, memory, news);
    }
    for (const Topic& topic : seek) {
        if (topic.kind == Topic::Kind::place && is_familiar(speaker, topic.index))
            hear_of(topic.index, Source::told, time, memory, news);
    }
}

}  // namespace simrob::host

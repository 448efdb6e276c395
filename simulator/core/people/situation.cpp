#include "core/people/situation.hpp"

#include <algorithm>

namespace simrob::host {
namespace {

/// A touch may be over between two control ticks, so it counts for this long. Seconds.
constexpr double touch_memory = 1;

Vec2 position_of(const Situation& situation, Entity entity) {
    if (entity.kind == Entity::Kind::person) return situation.now.population.people[entity.index].position.head<2>();
    return situation.pose_of(entity).position.head<2>();
}

bool is_in_state(const Situation& situation, Entity who, const std::string& state) {
    const Population& population = situation.world.population;
    const PopulationState& now = situation.now.population;
    if (who.is_robot()) return situation.now.robots[who.index].report.state.find(state) != std::string::npos;
    if (who.kind == Entity::Kind::smart_object)
        return population.smart_objects[who.index].states[now.smart_objects[who.index]].name == state;
    if (who.kind != Entity::Kind::person) return false;
    const PersonState& person = now.people[who.index];
    return population.moods[person.mood] == state || name_of(person.activity) == state ||
           (person.emotion && name_of(*person.emotion) == state);
}

bool is_inside(const Situation& situation, Entity who, PlaceId place) {
    const std::vector<Place>& places = situation.world.population.places;
    if (who.kind != Entity::Kind::person)
        return places[place].contains(position_of(situation, who)) &&
               places[place].covers(situation.pose_of(who).position.z());
    return is_within(places, situation.now.population.people[who.index].place, place);
}

/// Calls `visit` with all whom a condition's `who` stands for.
void for_each_of(const Situation& situation, const std::string& who, const auto& visit) {
    const bool means_anyone = who == any_person_or_robot;
    const bool means_people = means_anyone || who == any_person;
    if (const std::optional<Entity> named = situation.find(who)) return visit(*named);
    for (std::size_t i = 0; (means_anyone || who.empty()) && i < situation.robots.size(); ++i) {
        visit({Entity::Kind::robot, i});
    }
    const std::vector<Person>& people = situation.world.population.people;
    for (std::size_t i = 0; !who.empty() && i < people.size(); ++i) {
        if (means_people || people[i].profile == who) visit({Entity::Kind::person, i});
    }
}

bool is_near_any(const Situation& situation, Entity who, const Condition& condition) {
    return std::ranges::any_of(condition.inside, [&](PlaceId place) {
        return situation.world.population.places[place].contains(position_of(situation, who), condition.distance);
    });
}

bool is_time_for(const Situation& situation, const Condition& condition) {
    const double time = situation.now.time + 1e-6;  // so that rounding does not make it a tick late
    if (condition.is_daily) return condition.span.contains(situation.world.population.clock + time);
    return condition.span.from <= time && time < condition.span.until;
}

/// Of a condition that has no subject.
bool holds_by_itself(const Situation& situation, const Condition& condition) {
    if (condition.kind == Condition::Kind::time) return is_time_for(situation, condition);
    return std::ranges::any_of(condition.inside, [&](PlaceId place) {
        return situation.now.population.places[place].is_open == (condition.kind == Condition::Kind::open);
    });
}

}  // namespace

std::optional<Entity> Situation::find(std::string_view name) const {
    if (name.empty()) return std::nullopt;
    std::optional<Entity> found;
    const auto search = [&](Entity::Kind kind, const auto& list, const auto& projection) {
        if (found) return;
        const auto match = std::ranges::find(list, name, projection);
        if (match != list.end()) found = Entity{kind, static_cast<std::size_t>(match - list.begin())};
    };
    search(Entity::Kind::robot, robots, &RobotModel::name);
    search(Entity::Kind::object, world.objects, &Object::name);
    search(Entity::Kind::smart_object, world.population.smart_objects, &SmartObject::name);
    search(Entity::Kind::person, world.population.people, &Person::name);
    return found;
}

const std::string& Situation::name_of(Entity entity) const {
    static const std::string of_clock;
    if (entity.is_robot()) return robots[entity.index]->name;
    if (entity.kind == Entity::Kind::object) return world.objects[entity.index].name;
    if (entity.kind == Entity::Kind::person) return world.population.people[entity.index].name;
    return entity.kind == Entity::Kind::smart_object ? world.population.smart_objects[entity.index].name : of_clock;
}

Pose Situation::pose_of(Entity entity) const {
    if (entity.is_robot()) return now.robots[entity.index].links.front();
    if (entity.kind == Entity::Kind::object) return now.objects[entity.index];
    if (entity.kind == Entity::Kind::smart_object) return {world.population.smart_objects[entity.index].position};
    if (entity.kind == Entity::Kind::clock) return {};
    const PersonState& person = now.population.people[entity.index];
    return {person.position, rotation_from(person.yaw)};
}

Bounds Situation::extent_of(Entity entity) const {
    if (entity.is_robot()) return robots[entity.index]->extent;
    if (entity.kind == Entity::Kind::object) return world.objects[entity.index].geom.envelope().bounds();
    if (entity.kind != Entity::Kind::person) return {Vec3::Constant(-0.5), Vec3::Constant(0.5)};
    const Person& person = world.population.people[entity.index];
    return {Vec3(-person.radius, -person.radius, 0), Vec3(person.radius, person.radius, person.height)};
}

std::vector<Entity> Situation::meeting(const Condition& condition) const {
    using Kind = Condition::Kind;
    std::vector<Entity> found;
    const auto keep = [&](const auto& holds) {
        for_each_of(*this, condition.who, [&](Entity who) {
            const bool is_gone =
                who.kind == Entity::Kind::person && now.population.people[who.index].activity == Activity::gone;
            if ((!is_gone || condition.kind == Kind::state) && holds(who)) found.push_back(who);
        });
    };
    if (!condition.has_subject()) {
        if (holds_by_itself(*this, condition)) found.push_back({Entity::Kind::clock});
    } else if (condition.kind == Kind::state) {
        keep([&](Entity who) { return is_in_state(*this, who, condition.state); });
    } else if (condition.kind == Kind::contact) {
        keep([&](Entity who) {
            const std::optional<Touch> touch = who.is_robot() ? now.robots[who.index].last_touch : std::nullopt;
            return touch && now.time - touch->time <= touch_memory;
        });
    } else if (condition.kind == Kind::inside) {
        keep([&](Entity who) {
            return std::ranges::any_of(condition.inside, [&](PlaceId place) { return is_inside(*this, who, place); });
        });
    } else if (!condition.inside.empty()) {
        keep([&](Entity who) { return is_near_any(*this, who, condition) == (condition.kind == Kind::near); });
    } else if (const std::optional<Entity> other = find(condition.other); other || condition.other.empty()) {
        const Vec2 place = other ? position_of(*this, *other) : condition.place;
        keep([&](Entity who) {
            const bool is_near = (position_of(*this, who) - place).norm() <= condition.distance;
            return who != other && is_near == (condition.kind == Kind::near);
        });
    }
    return found;
}

}  // namespace simrob::host

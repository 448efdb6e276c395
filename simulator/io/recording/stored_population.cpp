#include "io/recording/stored_population.hpp"

#include <algorithm>

#include "io/recording/stored_description.hpp"

namespace simrob::host::stored {
namespace {

/// Every tick that is a multiple of this holds everything, so that a replay can jump.
constexpr std::int64_t whole_every = 300;

struct PersonRow {
    std::uint32_t person;
    std::array<float, 3> position;
    float yaw;
    float speed;
    float distance;
    float arrived_at;  ///< negative until they have
    PlaceId place;
    PlaceId bound_for;
    std::uint16_t mood;
    std::uint8_t activity;
    std::uint8_t is_guided;
};
static_assert(sizeof(PersonRow) == 44);

struct PlaceRow {
    std::uint32_t place;
    std::int32_t occupants;
    std::int32_t capacity;  ///< negative without one
    std::uint16_t is_open;
    std::uint16_t is_held;
};
static_assert(sizeof(PlaceRow) == 16);

PersonRow row_for(std::uint32_t index, const PersonState& person) {
    const Eigen::Vector3f at = person.position.cast<float>();
    return {index,
            {at.x(), at.y(), at.z()},
            static_cast<float>(person.yaw),
            static_cast<float>(person.speed),
            static_cast<float>(person.distance),
            static_cast<float>(person.arrived_at.value_or(-1)),
            person.place,
            person.bound_for,
            person.mood,
            static_cast<std::uint8_t>(person.activity),
            static_cast<std::uint8_t>(person.is_guided)};
}

PlaceRow row_for(std::uint32_t index, const PlaceState& place) {
    return {index, place.occupants, place.capacity.value_or(-1), static_cast<std::uint16_t>(place.is_open),
            static_cast<std::uint16_t>(place.is_held)};
}

template <typename State>
auto rows_for_changes(const std::vector<State>& before, const std::vector<State>& now) {
    std::vector<decltype(row_for(0, now.front()))> rows;
    for (std::uint32_t i = 0; i < now.size(); ++i) {
        if (before.empty() || before[i] != now[i]) rows.push_back(row_for(i, now[i]));
    }
    return rows;
}

PersonState state_from(const PersonRow& row, const Population& population) {
    const auto is_place = [&](PlaceId id) { return id == no_place || id < population.places.size(); };
    require(row.person < population.people.size() && is_place(row.place) && is_place(row.bound_for) &&
                row.mood < population.moods.size() && row.activity <= static_cast<int>(Activity::queueing),
            "its people");
    return {Eigen::Vector3f(row.position.data()).cast<double>(),
            row.yaw,
            row.speed,
            row.distance,
            row.arrived_at >= 0 ? std::optional<double>(row.arrived_at) : std::nullopt,
            row.place,
            row.bound_for,
            row.mood,
            static_cast<Activity>(row.activity),
            row.is_guided != 0};
}

void apply_row(const Statement& row, const Population& population, PopulationState& state) {
    for (const PersonRow& person : row.items<PersonRow>(1)) {
        const PersonState read = state_from(person, population);
        state.people[person.person] = read;
    }
    for (const PlaceRow& place : row.items<PlaceRow>(2)) {
        require(place.place < state.places.size(), "its places");
        state.places[place.place] = {place.occupants,
                                     place.capacity >= 0 ? std::optional(place.capacity) : std::nullopt,
                                     place.is_open != 0, place.is_held != 0};
    }
    state.smart_objects = row.items<std::uint32_t>(3);
    state.firings = row.items<std::uint32_t>(4);
    const auto fits = [](std::uint32_t index, const SmartObject& smart_object) {
        return index < smart_object.states.size();
    };
    require(std::ranges::equal(state.smart_objects, population.smart_objects, fits) &&
                state.firings.size() == population.events.size(),
            "its smart objects and events");
}

}  // namespace

void PopulationWriter::add(std::uint64_t tick, const PopulationState& now) {
    if (tick % whole_every == 0) last_ = {};
    const std::vector<PersonRow> people = rows_for_changes(last_.people, now.people);
    const std::vector<PlaceRow> places = rows_for_changes(last_.places, now.places);
    if (people.empty() && places.empty() && now.smart_objects == last_.smart_objects && now.firings == last_.firings)
        return;
    insert_.run(tick, people, places, now.smart_objects, now.firings);
    last_ = now;
}

void read_population(const Database& database, const Population& population, std::int64_t earlier, std::int64_t tick,
                     PopulationState& state) {
    if (population.is_empty()) return;
    state.people.resize(population.people.size());
    state.places.resize(population.places.size());
    state.smart_objects.resize(population.smart_objects.size());
    state.firings.resize(population.events.size());
    Statement row(database,
                  "SELECT tick, people, places, smart_objects, firings FROM population WHERE tick >= ? ORDER BY tick");
    for (row.restart(earlier == tick - 1 ? tick : tick - tick % whole_every); row.next() && row.whole(0) <= tick;) {
        apply_row(row, population, state);
    }
}

void check_population(const World& world) {
    const Population& population = world.population;
    const std::vector<Place>& places = population.places;
    for (const Place& place : places) {
        std::size_t depth = 0;
        for (PlaceId holder = place.parent; holder != no_place; holder = places[holder].parent) {
            require(holder < places.size() && ++depth < places.size(), "its places");
        }
        require(place.outline.size() >= 3, "its places");
    }
    for (const CameraEvent& event : world.camera_events) {
        require(std::ranges::all_of(event.when.inside, [&](PlaceId id) { return id < places.size(); }),
                "its camera's places");
    }
    require(std::ranges::none_of(population.smart_objects,
                                 [](const SmartObject& smart_object) { return smart_object.states.empty(); }) &&
                (population.people.empty() || !population.moods.empty()) && population.clock >= 0 &&
                population.clock <= day_length,
            "its people and smart objects");
}

}  // namespace simrob::host::stored

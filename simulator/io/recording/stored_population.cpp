#include "io/recording/stored_population.hpp"

#include <algorithm>

#include "io/recording/stored_description.hpp"

namespace simrob::host::stored {
namespace {

/// Every tick that is a multiple of this holds everything, so that a replay can jump.
constexpr std::int64_t whole_every = 300;

constexpr int seated_flag = 128;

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
            static_cast<std::uint8_t>(2 * (person.emotion ? 1 + static_cast<int>(*person.emotion) : 0) +
                                      (person.is_guided ? 1 : 0) + (person.is_seated ? seated_flag : 0))};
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
    const std::size_t emotion = row.flags % seated_flag / 2;
    require(row.person < population.people.size() && is_place(row.place) && is_place(row.bound_for) &&
                row.mood < population.moods.size() && row.activity < names_of(Activity()).size() &&
                emotion <= names_of(Emotion()).size(),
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
            row.flags % 2 != 0,
            emotion > 0 ? std::optional(static_cast<Emotion>(emotion - 1)) : std::nullopt,
            row.flags >= seated_flag};
}

void grow_hazard(std::size_t kept, const std::vector<std::array<float, 3>>& cells, PopulationState& state) {
    require(kept <= state.hazard.size(), "its hazards");
    state.hazard.resize(kept);
    state.hazard.insert(state.hazard.end(), cells.begin(), cells.end());
}

/// Recordings of format 2 have no such table.
void read_hazard(const Database& database, std::int64_t first_tick, std::int64_t tick, PopulationState& state) {
    if (!Statement(database, "SELECT 1 FROM sqlite_master WHERE name = 'hazard'").next()) return;
    if (first_tick == 0) state.hazard.clear();
    Statement row(database, "SELECT kept, cells, tick FROM hazard WHERE tick >= ? ORDER BY tick");
    for (row.restart(first_tick); row.next() && row.whole(2) <= tick;) {
        grow_hazard(row.whole(0), row.items<std::array<float, 3>>(1), state);
    }
}

}  // namespace

PopulationChange change_between(const PopulationState& before, const PopulationState& now) {
    const auto first_new = std::ranges::mismatch(now.hazard, before.hazard).in1;
    return {rows_for_changes(before.people, now.people),
            rows_for_changes(before.places, now.places),
            now.smart_objects,
            now.firings,
            static_cast<std::size_t>(first_new - now.hazard.begin()),
            {first_new, now.hazard.end()}};
}

void apply(const PopulationChange& change, const Population& population, PopulationState& state) {
    state.people.resize(population.people.size());
    state.places.resize(population.places.size());
    grow_hazard(change.hazard_kept, change.hazard, state);
    for (const PersonRow& person : change.people) {
        const PersonState read = state_from(person, population);
        state.people[person.person] = read;
    }
    for (const PlaceRow& place : change.places) {
        require(place.place < state.places.size(), "its places");
        state.places[place.place] = {place.occupants,
                                     place.capacity >= 0 ? std::optional(place.capacity) : std::nullopt,
                                     place.is_open != 0, place.is_held != 0};
    }
    state.smart_objects = change.smart_objects;
    state.firings = change.firings;
    const auto fits = [](std::uint32_t index, const SmartObject& smart_object) {
        return index < smart_object.states.size();
    };
    require(std::ranges::equal(state.smart_objects, population.smart_objects, fits) &&
                state.firings.size() == population.events.size(),
            "its smart objects and events");
}

void PopulationWriter::add(std::uint64_t tick, const PopulationState& now) {
    if (tick % whole_every == 0) last_ = {.hazard = std::move(last_.hazard)};
    const PopulationChange change = change_between(last_, now);
    if (!change.hazard.empty() || change.hazard_kept < last_.hazard.size())
        insert_hazard_.run(tick, change.hazard_kept, change.hazard);
    if (!change.people.empty() || !change.places.empty() || now.smart_objects != last_.smart_objects ||
        now.firings != last_.firings)
        insert_.run(tick, change.people, change.places, now.smart_objects, now.firings);
    last_ = {now.people, now.places, now.smart_objects, now.firings, now.hazard};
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
        apply({row.items<PersonRow>(1), row.items<PlaceRow>(2), row.items<std::uint32_t>(3),
               row.items<std::uint32_t>(4), state.hazard.size()},
              population, state);
    }
    read_hazard(database, earlier == tick - 1 ? tick : 0, tick, state);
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

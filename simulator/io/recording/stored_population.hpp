// People, places and smart objects in a recording. A tick has a row only for what changed, and now and then for all.
#pragma once

#include "core/model/world.hpp"
#include "io/recording/database.hpp"

namespace simrob::host::stored {

inline constexpr const char* population_schema =
    "CREATE TABLE population (tick INTEGER PRIMARY KEY, people BLOB, places BLOB, smart_objects BLOB, firings BLOB);"
    "CREATE TABLE hazard (tick INTEGER PRIMARY KEY, kept INTEGER, cells BLOB);";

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
    /// The lowest bit says that they are guided, and the highest that they sit. The others hold 1 + their emotion, or
    /// 0.
    std::uint8_t flags;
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

/// What has changed from one state to the next.
struct PopulationChange {
    std::vector<PersonRow> people;
    std::vector<PlaceRow> places;
    std::vector<std::uint32_t> smart_objects;
    std::vector<std::uint32_t> firings;
    std::size_t hazard_kept = 0;  ///< of the earlier cells
    std::vector<std::array<float, 3>> hazard;
};

/// `before` may be empty.
PopulationChange change_between(const PopulationState& before, const PopulationState& now);
/// Throws DatabaseError if it does not fit `population`.
void apply(const PopulationChange& change, const Population& population, PopulationState& state);

class PopulationWriter {
public:
    explicit PopulationWriter(const Database& database)
        : insert_(database, "INSERT INTO population VALUES (?, ?, ?, ?, ?)"),
          insert_hazard_(database, "INSERT INTO hazard VALUES (?, ?, ?)") {}

    /// Call for each tick in turn.
    void add(std::uint64_t tick, const PopulationState& now);

private:
    Statement insert_;
    Statement insert_hazard_;
    PopulationState last_;
};

/// Brings `state` from the tick `earlier` to `tick`. Throws DatabaseError if the rows do not fit `population`.
void read_population(const Database& database, const Population& population, std::int64_t earlier, std::int64_t tick,
                     PopulationState& state);

/// Throws DatabaseError if it refers to something that it lacks.
void check_population(const World& world);

}  // namespace simrob::host::stored

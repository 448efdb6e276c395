// People, places and smart objects in a recording. A tick has a row only for what changed, and now and then for all.
#pragma once

#include "core/model/world.hpp"
#include "io/recording/database.hpp"

namespace simrob::host::stored {

inline constexpr const char* population_schema =
    "CREATE TABLE population (tick INTEGER PRIMARY KEY, people BLOB, places BLOB, smart_objects BLOB, firings BLOB);";

class PopulationWriter {
public:
    explicit PopulationWriter(const Database& database)
        : insert_(database, "INSERT INTO population VALUES (?, ?, ?, ?, ?)") {}

    /// Call for each tick in turn.
    void add(std::uint64_t tick, const PopulationState& now);

private:
    Statement insert_;
    PopulationState last_;
};

/// Brings `state` from the tick `earlier` to `tick`. Throws DatabaseError if the rows do not fit `population`.
void read_population(const Database& database, const Population& population, std::int64_t earlier, std::int64_t tick,
                     PopulationState& state);

/// Throws DatabaseError if it refers to something that it lacks.
void check_population(const World& world);

}  // namespace simrob::host::stored

// A scenario's `people`.
#pragma once

#include "core/people/reading/profile_reader.hpp"

namespace simrob::host {

/// Only their names and profiles, by which everything else refers to them.
std::vector<Person> name_people(const Value& items, const Directory& names, const std::vector<std::string>& profiles);

/// Fills in the rest of `population.people`, and gives them homes and escorts. `traits` are each profile's.
std::vector<PersonScript> describe_people(const Value& items, const Directory& names, std::span<const Traits> traits,
                                          std::uint64_t seed, Population& population);

}  // namespace simrob::host

// A town's places and people, from the triples of an OWL ontology.
#pragma once

#include <set>

#include "core/model/value.hpp"
#include "io/ontology/graph.hpp"

namespace simrob::host::ontology {

struct Town {
    Value sections;  ///< a mapping with those of `places`, `profiles`, `people` and `moods` that have entries
    std::vector<std::string> warnings;
};

/// A class of people becomes a profile if it has people, or if its name is among `wanted_profiles`. Errors that concern
/// the whole ontology blame `asked_at`.
Town read_town(const Graph& graph, const std::set<std::string>& wanted_profiles, const Location& asked_at);

}  // namespace simrob::host::ontology

// The terms of worlds/ontology/town.ttl. A property is a scenario's key in camelCase.
#pragma once

#include <string_view>
#include <vector>

#include "io/ontology/graph.hpp"

namespace simrob::host::ontology {

/// What a property says something about. These are bits, since `height` is both a person's and a place's.
enum Domain : unsigned {
    trait = 1U << 0U,    ///< of a profile, and one person may differ in it
    routine = 1U << 1U,  ///< of a profile only
    person = 1U << 2U,   ///< of one person
    any_place = 1U << 3U,
    one_place = 1U << 4U,  ///< not of a kind
    day_part = 1U << 5U,
    need = 1U << 6U,
    mood = 1U << 7U,
    time_span = 1U << 8U,
    weighting = 1U << 9U,
    anything = ~0U,
};

/// How a property's values become a key's.
enum class Form {
    single,    ///< one literal, range or name
    names,     ///< a sorted list of names
    factor,    ///< as `single`, under `personality`
    profiles,  ///< the profiles of a class and its subclasses
    weights,   ///< a number for each name, each inherited on its own
    parts,     ///< things with properties of their own, which add up
    hours,     ///< spans, or `from` and `until`
    apart,     ///< no key of its own
};

struct Property {
    std::string_view name;
    unsigned domains;
    Form form;

    std::string key() const { return snake_case(name); }
};

const std::vector<Property>& properties();
/// Ours with this name, such as "speed", or null.
const Property* find_property(std::string_view name);

/// Refuses a name in our namespace that the vocabulary lacks.
void check_vocabulary(const Graph& graph);

/// Our classes, such as "town:Person".
const std::vector<Node>& vocabulary_classes();

}  // namespace simrob::host::ontology

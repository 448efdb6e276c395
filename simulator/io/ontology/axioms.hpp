// What OWL's axioms say of each class and individual itself, before anything is inherited.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "io/ontology/vocabulary.hpp"

namespace simrob::host::ontology {

/// Of a class, an individual, or a class expression that is a property's value.
struct Description {
    struct Parent {
        Location location;
        bool is_equivalent = false;
    };

    Location location;
    bool is_class = false;
    std::map<Node, Parent> parents;  ///< its superclasses, or the classes of an individual
    /// Unions are taken apart. An empty list says that there is no value, as `only owl:Nothing` does.
    std::map<const Property*, std::vector<Term>> values;
    std::optional<Term> least;  ///< of a range, as in xsd:decimal[>= 1, <= 2]
    std::optional<Term> most;
    /// Where it uses a property that has the name of one of ours, but is not ours.
    std::map<Node, Location> lookalikes;
};

/// Every parent has an entry too.
std::map<Node, Description> read_axioms(const Graph& graph);

}  // namespace simrob::host::ontology

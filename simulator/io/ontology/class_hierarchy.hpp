// Which class is under which, and so whose values count.
#pragma once

#include <set>

#include "io/ontology/axioms.hpp"
#include "io/ontology/work_limit.hpp"

namespace simrob::host::ontology {

class ClassHierarchy {
public:
    explicit ClassHierarchy(std::map<Node, Description> descriptions);

    const std::map<Node, Description>& descriptions() const { return descriptions_; }
    /// An empty one, if nothing is said of it.
    const Description& description(const Node& node) const;

    /// Itself, and all its superclasses. It refuses a cycle among them.
    const std::set<Node>& ancestors(const Node& node);
    /// Itself, and the named classes and individuals under it.
    std::set<Node> descendants(const Node& node);
    /// Those that have none of the others under them.
    std::vector<Node> most_specific(const std::vector<Node>& nodes);
    /// Those of its ancestors that give the property a value.
    std::vector<Node> sources(const Node& node, const Property& property);

private:
    std::map<Node, Description> descriptions_;
    std::multimap<Node, Node> children_;
    std::map<Node, std::set<Node>> ancestors_;
    WorkLimit work_{10'000'000};
};

}  // namespace simrob::host::ontology

// A class or an individual, with all that it inherits, as an entry of a scenario's list.
#pragma once

#include <optional>

#include "core/model/value.hpp"
#include "io/ontology/class_hierarchy.hpp"

namespace simrob::host::ontology {

class EntryBuilder {
public:
    /// `profiles` are the nodes that become profiles. Both must outlive this.
    EntryBuilder(ClassHierarchy& hierarchy, const std::set<Node>& profiles)
        : hierarchy_(hierarchy), profiles_(profiles) {}

    /// Its own `town:name`, or else the end of its IRI in snake_case.
    std::string name_of(const Node& node) const;

    /// Refuses a property that it has or inherits, and that is not for these domains.
    void check_domains(const Node& node, unsigned domains, std::string_view noun);

    /// Adds the keys of these domains.
    void add_keys(Value& entry, const Node& node, unsigned domains);
    /// Adds the key of one property, if it has a value.
    void add_key(Value& entry, const Node& node, const Property& property);

    /// What it says itself, without inheriting.
    std::optional<Value> own_value(const Node& node, const Property& property);

private:
    struct Weight {
        Node source;
        Node topic;  ///< empty, if it is given as text
        Value value;
    };

    std::optional<Value> inherited_value(const Node& node, const Property& property);
    [[noreturn]] void fail_conflict(const Node& node, const Property& property, const std::pair<Node, Value>& one,
                                    const std::pair<Node, Value>& other) const;
    const std::vector<Term>& terms_of(const Node& node, const Property& property) const;

    Value term_value(const Term& term, const std::string& key) const;
    Value single_value(const Node& node, const Property& property) const;
    Value name_list(const Node& node, const Property& property);
    std::vector<Node> profiles_under(const Node& node);
    Value span_list(const Node& node, const Property& property);
    std::optional<Value> from_until(const Node& node);
    std::optional<Value> hours(const Node& node, const Property& property);
    std::optional<Value> parts(const Node& node, const Property& property);
    Value part_entry(const Term& part, const Property& property);
    std::vector<Weight> weights_in(const Node& source, const Term& term);
    std::optional<Value> weights(const Node& node, const Property& property);

    ClassHierarchy& hierarchy_;
    const std::set<Node>& profiles_;
};

}  // namespace simrob::host::ontology

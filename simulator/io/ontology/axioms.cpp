#include "io/ontology/axioms.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/ontology/work_limit.hpp"

namespace simrob::host::ontology {
namespace {

/// Ours, and all their subproperties and equivalents.
std::map<Node, const Property*> properties_in(const Graph& graph) {
    std::multimap<Node, Node> narrower;
    for (const auto& [subject, statements] : graph.subjects()) {
        for (const auto& [predicate, object] : statements) {
            const bool is_equivalent = predicate == "owl:equivalentProperty";
            if (is_equivalent || predicate == "rdfs:subPropertyOf") narrower.emplace(object.text, subject);
            if (is_equivalent) narrower.emplace(subject, object.text);
        }
    }
    std::map<Node, const Property*> known;
    for (const Property& property : properties()) {
        for (std::vector<Node> open{fmt::format("town:{}", property.name)}; !open.empty();) {
            const Node node = std::move(open.back());
            open.pop_back();
            const auto [entry, is_new] = known.emplace(node, &property);
            if (entry->second != &property) {
                throw InputError(graph.about(node).empty() ? Location() : graph.about(node).front().object.location,
                                 fmt::format("'{}' is both town:{} and town:{}; keep it under one of them",
                                             local_name(node), entry->second->name, property.name));
            }
            for (auto [next, end] = narrower.equal_range(node); is_new && next != end; ++next) {
                open.push_back(next->second);
            }
        }
    }
    return known;
}

class AxiomReader {
public:
    explicit AxiomReader(const Graph& graph) : graph_(graph), properties_(properties_in(graph)) {}

    std::map<Node, Description> read() {
        for (const auto& [subject, statements] : graph_.subjects()) {
            if (!is_blank(subject) && !is_built_in(subject)) describe(subject, statements.front().object.location);
        }
        while (!unread_.empty()) {
            const Term value = std::move(unread_.back());
            unread_.pop_back();
            if (!descriptions_.contains(value.text)) describe(value.text, value.location);
        }
        return std::move(descriptions_);
    }

private:
    Description& entry(const Node& node, const Location& location) {
        return descriptions_.try_emplace(node, Description{location}).first->second;
    }

    void describe(const Node& node, const Location& location) {
        Description& own = entry(node, location);
        own.location = location;
        universals_.clear();
        if (is_blank(node)) add_expression(node, {node, false, "", location}, 0);
        for (const auto& [predicate, object] : graph_.about(node)) {
            const bool is_equivalent = predicate == "owl:equivalentClass";
            const bool relates_classes = is_equivalent || predicate == "rdfs:subClassOf";
            own.is_class = own.is_class || relates_classes ||
                           (predicate == "rdf:type" && (object.text == "owl:Class" || object.text == "rdfs:Class"));
            if (is_equivalent) {
                add_equivalent(node, object);
            } else if (relates_classes || predicate == "rdf:type") {
                add_superclass(node, object, 0);
            } else if (predicate == "owl:disjointUnionOf") {
                add_members(node, object);
            } else if (predicate == "owl:withRestrictions") {
                add_facets(own, object);
            } else if (const Property* property = property_of(predicate, own, object.location)) {
                add_values(own.values[property], object, object.location, 0);
            }
        }
        own.values.merge(universals_);  // beside `some` or `value`, an `only` merely closes them
    }

    const Property* property_of(const Node& predicate, Description& own, const Location& location) const {
        if (const auto known = properties_.find(predicate); known != properties_.end()) return known->second;
        const Property* namesake = find_property(local_name(predicate));
        if (namesake != nullptr && namesake->name != "name") own.lookalikes.emplace(predicate, location);
        return nullptr;
    }

    void add_parent(const Node& node, const Node& parent, const Location& location, bool is_equivalent) {
        if (is_built_in(parent) || is_built_in(node) || parent == node) return;
        entry(parent, location).is_class = true;
        Description::Parent& link = entry(node, location).parents[parent];
        link = {location, link.is_equivalent || is_equivalent};
    }

    void add_facets(Description& range, const Term& list) {
        for (const Term& facet : items(list)) {
            for (const char* bound : {"xsd:minInclusive", "xsd:minExclusive"}) {
                if (const Term* least = graph_.object(facet.text, bound)) range.least = *least;
            }
            for (const char* bound : {"xsd:maxInclusive", "xsd:maxExclusive"}) {
                if (const Term* most = graph_.object(facet.text, bound)) range.most = *most;
            }
        }
    }

    /// Those of a union or an enumeration that defines `node`.
    void add_members(const Node& node, const Term& list) {
        for (const Term& member : items(list)) {
            if (!member.is_literal && !is_blank(member.text)) add_parent(member.text, node, list.location, false);
        }
    }

    void add_equivalent(const Node& node, const Term& other) {
        if (!other.is_literal && !is_blank(other.text)) {
            add_parent(node, other.text, other.location, true);
            add_parent(other.text, node, other.location, true);
            return;
        }
        for (const char* connective : {"owl:unionOf", "owl:oneOf"}) {
            if (const Term* members = graph_.object(other.text, connective)) add_members(node, *members);
        }
        add_superclass(node, other, 0);
    }

    void add_superclass(const Node& node, const Term& superclass, int depth) {
        if (superclass.is_literal) {
            throw InputError(
                superclass.location,
                fmt::format("expected a class, found the text '{:.80}'; remove the quotes", superclass.text));
        }
        if (is_blank(superclass.text)) {
            add_expression(node, superclass, depth);
        } else {
            add_parent(node, superclass.text, superclass.location, false);
        }
    }

    void add_expression(const Node& node, const Term& expression, int depth) {
        step(expression, depth);
        if (const Term* members = graph_.object(expression.text, "owl:intersectionOf")) {
            for (const Term& member : items(*members)) {
                add_superclass(node, member, depth + 1);
            }
        } else if (const Term* on = graph_.object(expression.text, "owl:onProperty")) {
            Description& own = descriptions_.at(node);
            if (const Property* property = property_of(on->text, own, on->location))
                add_restriction(own, *property, expression.text, on->location);
        } else {
            refuse_alternatives(expression, depth);
        }
    }

    /// A restriction under `or` or `not` gives no value, though its author may think so.
    void refuse_alternatives(const Term& expression, int depth) {
        step(expression, depth);
        if (!is_blank(expression.text)) return;
        const Term* on = graph_.object(expression.text, "owl:onProperty");
        if (on != nullptr && properties_.contains(on->text)) {
            throw InputError(on->location,
                             fmt::format("a restriction on '{}' under `or` or `not` gives no value; put the choice "
                                         "inside it, as in: visit some (Park or Gym)",
                                         local_name(on->text)));
        }
        if (const Term* other = graph_.object(expression.text, "owl:complementOf"))
            refuse_alternatives(*other, depth + 1);
        for (const char* connective : {"owl:unionOf", "owl:intersectionOf"}) {
            const Term* members = graph_.object(expression.text, connective);
            for (const Term& member : members != nullptr ? items(*members) : std::vector<Term>()) {
                refuse_alternatives(member, depth + 1);
            }
        }
    }

    void add_restriction(Description& own, const Property& property, const Node& restriction, const Location& at) {
        const auto part = [&](const char* predicate) { return graph_.object(restriction, predicate); };
        const auto is_zero = [&](const char* predicate) { return part(predicate) && part(predicate)->text == "0"; };
        if (is_zero("owl:maxCardinality") || is_zero("owl:cardinality")) own.values[&property];
        const Term* some = part("owl:hasValue") != nullptr ? part("owl:hasValue") : part("owl:someValuesFrom");
        for (const char* least : {"owl:qualifiedCardinality", "owl:minQualifiedCardinality"}) {
            if (part(least) != nullptr && !is_zero(least))
                some = part("owl:onClass") != nullptr ? part("owl:onClass") : part("owl:onDataRange");
        }
        if (some != nullptr && gives_value(*some, property)) add_values(own.values[&property], *some, at, 0);
        if (const Term* only = part("owl:allValuesFrom"); only != nullptr && gives_value(*only, property))
            add_values(universals_[&property], *only, at, 0);
    }

    /// `speed some xsd:decimal` and `home some town:Place` only repeat the property's range.
    static bool gives_value(const Term& filler, const Property& property) {
        if (filler.is_literal || filler.text == "owl:Nothing") return true;
        if (filler.text == "town:Person") return property.name == "users" || property.name == "likes";
        return !is_built_in(filler.text) && !filler.text.starts_with("town:");
    }

    void add_values(std::vector<Term>& values, Term value, const Location& location, int depth) {
        step(value, depth);
        value.location = location;
        if (!value.is_literal && (value.text == "owl:Nothing" || value.text == "rdf:nil")) return;
        if (!value.is_literal && is_blank(value.text)) {
            const Term* members = graph_.object(value.text, "owl:unionOf");
            if (members == nullptr) members = graph_.object(value.text, "owl:oneOf");
            if (members != nullptr) {
                for (const Term& member : items(*members)) {
                    add_values(values, member, location, depth + 1);
                }
                return;
            }
            unread_.push_back(value);
        }
        values.push_back(std::move(value));
    }

    std::vector<Term> items(const Term& list) {
        std::vector<Term> all = graph_.list(list);
        work_.spend(all.size(), list.location);
        return all;
    }

    void step(const Term& term, int depth) {
        constexpr int deepest = 50;
        work_.spend(1 + term.text.size() / 100, term.location);
        if (depth > deepest)
            throw InputError(term.location, "this expression contains itself, or is nested too deeply; simplify it");
    }

    const Graph& graph_;
    std::map<Node, const Property*> properties_;
    std::map<Node, Description> descriptions_;
    std::map<const Property*, std::vector<Term>> universals_;  ///< of the node that is being described
    std::vector<Term> unread_;                                 ///< blank nodes that are values
    WorkLimit work_{1'000'000};
};

}  // namespace

std::map<Node, Description> read_axioms(const Graph& graph) {
    return AxiomReader(graph).read();
}

}  // namespace simrob::host::ontology

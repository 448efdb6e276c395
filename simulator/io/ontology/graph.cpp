#include "io/ontology/graph.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "core/model/letter_case.hpp"

namespace simrob::host::ontology {
namespace {

constexpr auto standard_prefixes = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"rdf:", "http://www.w3.org/1999/02/22-rdf-syntax-ns#"},
    {"rdfs:", "http://www.w3.org/2000/01/rdf-schema#"},
    {"owl:", "http://www.w3.org/2002/07/owl#"},
    {"xsd:", "http://www.w3.org/2001/XMLSchema#"},
});

}  // namespace

void Graph::add(const Node& subject, Statement statement) {
    std::vector<Statement>& statements = subjects_[subject];
    first_[subject].try_emplace(statement.predicate, statements.size());
    statements.push_back(std::move(statement));
}

const std::vector<Statement>& Graph::about(const Node& subject) const {
    static const std::vector<Statement> nothing;
    const auto found = subjects_.find(subject);
    return found != subjects_.end() ? found->second : nothing;
}

const Term* Graph::object(const Node& subject, std::string_view predicate) const {
    const auto predicates = first_.find(subject);
    if (predicates == first_.end()) return nullptr;
    const auto found = predicates->second.find(predicate);
    return found != predicates->second.end() ? &about(subject)[found->second].object : nullptr;
}

std::vector<Term> Graph::list(const Term& head) const {
    std::vector<Term> items;
    std::set<Node> seen;
    for (const Term* cell = &head; cell->text != "rdf:nil";) {
        const Term* item = object(cell->text, "rdf:first");
        const Term* rest = object(cell->text, "rdf:rest");
        if (item == nullptr || rest == nullptr || !seen.insert(cell->text).second)
            throw InputError(head.location, "expected a list that ends, as in owl:unionOf (:Park :Gym)");
        items.push_back(*item);
        cell = rest;
    }
    return items;
}

Node node_of_iri(std::string_view iri) {
    constexpr std::string_view town = "urn:simrob:town#";
    if (iri.starts_with(town)) return Node("town:").append(iri.substr(town.size()));
    for (const auto& [prefix, start] : standard_prefixes) {
        if (iri.starts_with(start)) return Node(prefix).append(iri.substr(start.size()));
    }
    return Node(iri);
}

bool is_blank(const Node& node) {
    return node.starts_with("_:");
}

bool is_built_in(const Node& node) {
    return std::ranges::any_of(standard_prefixes, [&](const auto& known) { return node.starts_with(known.first); });
}

std::string local_name(const Node& node) {
    return node.substr(node.find_last_of("#/:") + 1);
}

std::string snake_case(std::string_view name) {
    const auto is_upper = [&](std::size_t i) { return name[i] >= 'A' && name[i] <= 'Z'; };
    const auto is_lower = [&](std::size_t i) { return i < name.size() && name[i] >= 'a' && name[i] <= 'z'; };
    std::string snake;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool follows_word = i > 0 && name[i - 1] != '_' && name[i - 1] != '-';
        if (is_upper(i) && follows_word && (!is_upper(i - 1) || is_lower(i + 1))) snake += '_';
        snake += name[i];
    }
    return lower_case(snake);
}

}  // namespace simrob::host::ontology

// RDF triples, by subject.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/errors.hpp"

namespace simrob::host::ontology {

/// An IRI, or a blank node's label, which begins with "_:". RDF, RDFS, OWL, XSD and our own vocabulary are abbreviated,
/// as in "owl:Class" and "town:Person".
using Node = std::string;

/// The object of a triple.
struct Term {
    std::string text;  ///< a node, or a literal's lexical form
    bool is_literal = false;
    Node datatype;  ///< of a literal; may be empty
    Location location;
};

struct Statement {
    Node predicate;
    Term object;
};

class Graph {
public:
    void add(const Node& subject, Statement statement);

    const std::map<Node, std::vector<Statement>>& subjects() const { return subjects_; }
    const std::vector<Statement>& about(const Node& subject) const;
    /// The object of the first such triple, or null.
    const Term* object(const Node& subject, std::string_view predicate) const;
    /// The items of an RDF collection.
    std::vector<Term> list(const Term& head) const;

private:
    std::map<Node, std::vector<Statement>> subjects_;
    std::map<Node, std::map<Node, std::size_t, std::less<>>> first_;  ///< by subject and predicate, into `subjects_`
};

Node node_of_iri(std::string_view iri);
bool is_blank(const Node& node);
/// Whether it belongs to RDF, RDFS, OWL or XSD.
bool is_built_in(const Node& node);
/// What follows the last '#', '/' or ':'.
std::string local_name(const Node& node);
/// "TownHall" and "townHall" give "town_hall".
std::string snake_case(std::string_view name);

}  // namespace simrob::host::ontology

// RDF/XML and Turtle, through Raptor.
#pragma once

#include "core/model/value.hpp"
#include "io/files/file_source.hpp"
#include "io/ontology/graph.hpp"

namespace simrob::host::ontology {

/// Whether this build has Raptor.
bool can_parse_rdf();

/// The triples of all the files. No other file is opened, and nothing is fetched.
Graph parse_rdf(const std::vector<Value>& paths, FileSource& files);

}  // namespace simrob::host::ontology

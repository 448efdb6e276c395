// RDF's literals as the values of a scenario.
#pragma once

#include "core/model/value.hpp"
#include "io/ontology/graph.hpp"

namespace simrob::host::ontology {

/// Text that begins with [ or { is read as YAML. XSD's numbers, booleans and durations get the spelling of a scenario.
Value literal_value(const Term& literal, const std::string& key);

}  // namespace simrob::host::ontology

// The parts of a JSON Schema that say how SimRob reads text: units, letter case and expressions.
#pragma once

#include <string>
#include <vector>

#include "core/model/units.hpp"
#include "io/results/json.hpp"

namespace simrob::host {

/// A regular expression for exactly one of the words, in any letter case. JSON Schema has no flag for that.
std::string any_of_words(const std::vector<std::string>& words);

/// A number, or text with a number and a unit of this dimension.
Json number_schema(Dimension dimension);
Json flag_schema();
/// Text that matches. `expected` ends the editor's message, "Expected ...".
Json pattern_schema(const std::string& pattern, const std::string& expected);
/// What may stand for any value: null, an expression, a random value, or `{remove: true}`.
Json computed_schema();

}  // namespace simrob::host

// Arithmetic on named values, as in `$width / 2 + 40cm`.
#pragma once

#include <functional>
#include <string>

#include "core/model/value.hpp"

namespace simrob::host {

/// Gives the value of `$name`, or fails through the expression that asked.
using VariableLookup = std::function<const Value&(const std::string& name, const Value& expression)>;

/// Whether a value is text that mentions a `$name`.
bool is_expression(const Value& value);

/// Text with `$$` is plain text with a `$`. A lone `$name` stands for any value. Otherwise: numbers with units, + - * /
/// %, brackets, and min, max, abs, floor, sqrt, sin and cos.
Value evaluate(const Value& expression, const VariableLookup& lookup);

}  // namespace simrob::host

// A number that was typed into a field of the window.
#pragma once

#include <string>

namespace simrob::host::viewer {

/// With a point for its decimal comma, unless that could also group thousands.
std::string with_decimal_point(std::string typed);

/// In the field's `unit`, such as "m" or "°". It may have a decimal comma, or another unit, as in "15 cm".
/// Throws InputError if it is no such number, or could mean two.
double read_typed_number(const std::string& typed, const std::string& unit);

}  // namespace simrob::host::viewer

// A number that was typed into a field of the window.
#pragma once

#include <string>

namespace simrob::host::viewer {

/// In the field's `unit`, such as "m" or "°". It may have a decimal comma, or another unit, as in "15 cm".
/// Throws InputError if it is no such number, or could mean two.
double read_typed_number(std::string typed, const std::string& unit);

}  // namespace simrob::host::viewer

// Colours, and how users write them.
#pragma once

#include <array>
#include <optional>

namespace simrob::host {

class Fields;
struct Value;

/// Red, green and blue, each from 0 to 1.
using Colour = std::array<float, 3>;

inline Colour dimmed(const Colour& colour, double share) {
    const auto factor = static_cast<float>(share);
    return {colour[0] * factor, colour[1] * factor, colour[2] * factor};
}

/// A name, "#rrggbb" or [red, green, blue].
Colour parse_colour(const Value& value);
/// From `colour` or `color`.
std::optional<Colour> read_colour(Fields& fields);

}  // namespace simrob::host

// Turns a value tree with chance in it into the plain tree of one seed.
#pragma once

#include <cstdint>

#include "core/model/value.hpp"

namespace simrob::host {

/// Draws `uniform`, `normal` and `choice`, expands `repeat`, and evaluates `let` and expressions.
/// Each draw is keyed by the seed and its own dotted path, in which an unnamed item counts by its place among those.
Value draw_values(const Value& tree, std::uint64_t seed);

}  // namespace simrob::host

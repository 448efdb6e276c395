// YAML or JSON into the value tree.
#pragma once

#include <string>

#include "core/model/value.hpp"

namespace simrob::host {

/// The most values that a tree may hold once aliases and repeats are expanded.
inline constexpr std::size_t most_values = 1'000'000;

/// Parses one document. Each value gets `origin`, with its own line if that is a file.
Value parse_yaml(const std::string& bytes, const Location& origin);

/// How many values a tree holds.
std::size_t count_values(const Value& tree);

}  // namespace simrob::host

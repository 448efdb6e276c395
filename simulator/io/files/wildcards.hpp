// Patterns for names, as a shell has them.
#pragma once

#include <string_view>

namespace simrob::host {

/// `*` stands for any text and `?` for any byte. `[ad-f]` stands for one of a set, and `[!ad-f]` for any other.
bool matches_wildcards(std::string_view pattern, std::string_view name);

}  // namespace simrob::host

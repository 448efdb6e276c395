// Lists of seeds, written as in "3, 7, 20..30".
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/model/value.hpp"

namespace simrob::host {

using Seeds = std::vector<std::uint64_t>;

/// From text, or a list of texts. Commas or white space part the items. No seed may come twice.
Seeds read_seeds(const Value& value);

/// Seeds that nobody can foresee.
Seeds draw_seeds(std::size_t count);

}  // namespace simrob::host

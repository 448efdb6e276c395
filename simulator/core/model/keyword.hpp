// A fixed word that a key takes in place of its usual value, as in `at: free`.
#pragma once

#include "core/model/letter_case.hpp"
#include "core/model/reading_observer.hpp"
#include "core/model/value.hpp"

namespace simrob::host {

/// In any letter case. Use this, and not a comparison of your own, so that editors accept the word too.
inline bool is_keyword(const Value& value, std::string_view word) {
    reading_observer().accepts_keyword(value, word);
    return lower_case(value.text) == word;
}

}  // namespace simrob::host

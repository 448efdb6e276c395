// A study's figures and its conclusion in words, alike on a terminal and on the page.
#pragma once

#include "tools/search/analysis.hpp"

namespace simrob::host::search {

std::string aim_in_words(const Objective& objective);
/// With its interval.
std::string value_in_words(const Objective& objective, const Estimate& value);
std::string change_in_words(const Objective& objective, const Estimate& change);

/// 1 if the whole interval of a change is for the better, -1 if for the worse, and otherwise 0.
int sure_sign(const Objective& objective, const Estimate& change);
/// On at least one objective, under the stress.
bool beats_start(const Study& study, const Finalist& finalist);

/// "on 500 fresh seeds, with noise=5"
std::string conditions_in_words(const Study& study, std::size_t seeds, bool is_stressed);

/// Whether anything beat the start, and by how much.
std::string verdict_in_words(const Study& study, const Findings& findings);

/// The sensor's worth and how exactly it must be mounted, by the first objective.
std::string advice_in_words(const Study& study, const SensorFindings& findings);

}  // namespace simrob::host::search

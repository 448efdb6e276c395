// A study's findings, as one HTML page that needs no other file.
#pragma once

#include "tools/search/outputs.hpp"

namespace simrob::host::search {

/// `fresh_sections` are those of the fresh episodes' batch, or empty.
std::string study_page(const Study& study, const std::vector<Entry>& entries, const std::vector<History>& histories,
                       const BatchSummary& fresh, const std::string& fresh_sections);

}  // namespace simrob::host::search

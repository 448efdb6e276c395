// A study's findings, as one HTML page that needs no other file.
#pragma once

#include "tools/search/outputs.hpp"

namespace simrob::host::search {

/// It runs a few episodes again to draw them, if their `inputs` are still the same.
std::string study_page(const Study& study, const StudyResult& result, const InputDigests& inputs);

}  // namespace simrob::host::search

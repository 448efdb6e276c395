// A study's findings for a terminal, and as JSON.
#pragma once

#include "tools/search/outputs.hpp"

namespace simrob::host::search {

std::string study_text(const Study& study, const StudyResult& result);
std::string study_json(const Study& study, const StudyResult& result);

}  // namespace simrob::host::search

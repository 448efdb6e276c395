// The summary of a batch, for people and for programs.
#pragma once

#include "io/results/json.hpp"
#include "tools/batch/summary.hpp"

namespace simrob::host {

std::string summary_as_text(const BatchSummary& summary);
std::string summary_as_json(const BatchSummary& summary);
Json variant_as_json(const BatchSummary& batch, const VariantSummary& variant);

}  // namespace simrob::host

// The summary of a batch, for people and for programs.
#pragma once

#include "apps/cli/console.hpp"
#include "io/results/json.hpp"
#include "tools/batch/summary.hpp"

namespace simrob::host {

Json variant_as_json(const BatchSummary& batch, const VariantSummary& variant);

/// Prints it, and writes it as a page if `html_file` is not empty.
void present_summary(const BatchSummary& summary, const ResultStore& store, const std::string& html_file,
                     const Console& console);

}  // namespace simrob::host

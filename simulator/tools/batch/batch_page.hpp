// A batch's report: one HTML page that needs no other file, and no script.
#pragma once

#include "tools/batch/summary.hpp"

namespace simrob::host {

/// It runs a few episodes again to draw them, if their `inputs` are still the same.
std::string batch_page(const BatchSummary& summary, const InputDigests& inputs);

/// Its sections alone, for another page. `conditions` are added to their headings.
std::string batch_sections(const BatchSummary& summary, const InputDigests& inputs, const std::string& conditions);

}  // namespace simrob::host

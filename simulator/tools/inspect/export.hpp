// A recording or a result store as CSV.
#pragma once

#include "io/results/trace.hpp"

namespace simrob::host {

struct ExportRequest {
    std::filesystem::path file;
    std::filesystem::path out;
    TraceExtras extras;  ///< only for a recording
};

/// Returns the number of rows.
std::size_t export_csv(const ExportRequest& request);

}  // namespace simrob::host

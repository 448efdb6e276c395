// Checks a file as a run would, and describes it.
#pragma once

#include "io/results/json.hpp"
#include "runtime/simulation/workspace.hpp"

namespace simrob::host {

/// The request's `scenario` may name a file of any kind. It gives a mapping, whose `kind` tells which other keys it
/// has.
Json describe_file(const RunSpec& request, Workspace& workspace, std::vector<std::string>& warnings);

}  // namespace simrob::host

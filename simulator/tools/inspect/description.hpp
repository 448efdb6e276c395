// Checks a file as a run would, and describes it.
#pragma once

#include "io/results/json.hpp"
#include "io/scenario/asset_cache.hpp"
#include "io/scenario/overrides.hpp"
#include "runtime/control/hosting.hpp"

namespace simrob::host {

struct InspectRequest {
    Value name;  ///< a bundled name or a path
    Overrides overrides;
    std::uint64_t seed = 1;
    Hosting hosting;
};

/// A mapping, whose `kind` tells which other keys it has.
Json describe_file(const InspectRequest& request, AssetCache& assets, std::vector<std::string>& warnings);

}  // namespace simrob::host

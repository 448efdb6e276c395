// The JSON Schemas of scenario and robot files, with which an editor completes and checks the keys.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/model/value.hpp"

namespace simrob::host {

class AssetCache;

struct SchemaRequest {
    bool is_for_robots = false;
    std::vector<Value> kind_libraries;  ///< the paths of the user's own
    std::filesystem::path prefix;       ///< holds bin/simrob
};

/// JSON, with a line for each definition.
std::string make_schema(const SchemaRequest& request, AssetCache& assets);

}  // namespace simrob::host

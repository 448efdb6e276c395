// The tree that a seed drew, as the text of files that give the same for every seed.
#pragma once

#include <functional>

#include "io/scenario/asset_cache.hpp"

namespace simrob::host {

/// Whether a robot's controller has a parameter.
using HasParam = std::function<bool(const std::string& robot, const std::string& key)>;

// Paths are written as seen from the folder of `file`.
std::string scenario_file_text(Value tree, const std::filesystem::path& file, AssetCache& assets,
                               const HasParam& has_param);
/// `entry` is one of the tree's robots.
std::string robot_file_text(const Value& entry, const std::filesystem::path& file, AssetCache& assets);

}  // namespace simrob::host

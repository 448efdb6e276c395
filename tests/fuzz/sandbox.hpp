// The only files that a target can reach: the bundled ones and its input, all in memory.
#pragma once

#include "core/model/scenario.hpp"
#include "fuzz/target.hpp"
#include "io/scenario/asset_cache.hpp"

namespace simrob::host::fuzz {

/// One that has cached nothing but the bundled meshes. Its controllers are empty files, so none can be loaded.
AssetCache fresh_assets();

/// Puts a file among the bundled ones, as in "worlds/input.yaml", and gives its path.
Value put_file(const std::string& name, const std::string& content);

/// For readers that take nothing but a path on the disk. It is in the same folder at each call.
std::filesystem::path put_scratch_file(const std::string& content, const std::string& name = "input");

Scenario draw_scenario(const std::string& yaml);

// Seeds. Paths start at the checkout.
std::string project_file(const std::string& path);
Inputs project_files(const std::string& folder, const std::string& extension);
/// The manual's blocks of YAML that hold this text.
Inputs manual_examples(std::string_view text);

}  // namespace simrob::host::fuzz

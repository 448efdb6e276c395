// Tells what a file that the user adds to a world holds.
#pragma once

#include "io/editing/edit.hpp"
#include "io/scenario/asset_cache.hpp"

namespace simrob::host {

/// It reads the whole file. Throws the reader's InputError, or one that says which files can be added.
FileContent content_of(const std::filesystem::path& file, AssetCache& assets);

}  // namespace simrob::host

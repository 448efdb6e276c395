// A URDF becomes the tree of a robot file, so that everything that can be done with one can be done with it.
#pragma once

#include "io/scenario/asset_cache.hpp"

namespace simrob::host {

/// Also true of a xacro file, which is refused with advice.
bool is_urdf_file(const std::filesystem::path& path);

/// `source` is a path, or a mapping with `file` and the options that docs/importing.md lists.
Value import_urdf(const Value& source, AssetCache& assets);

}  // namespace simrob::host

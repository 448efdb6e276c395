// A URDF or SDF robot becomes the tree of a robot file, so that everything that can be done with one can be done with
// it.
#pragma once

#include "io/scenario/asset_cache.hpp"

namespace simrob::host {

/// `source` is a path, or a mapping with `file` and the options that docs/importing-robots.md lists.
Value import_robot(const Value& source, AssetCache& assets);

}  // namespace simrob::host

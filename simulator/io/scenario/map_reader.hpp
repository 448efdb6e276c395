// A world object that is made from a map.
#pragma once

#include "core/model/fields.hpp"
#include "core/model/world.hpp"
#include "io/scenario/asset_cache.hpp"

namespace simrob::host {

/// From `map`, `height`, `unknown`, and `resolution` or `size`. Gives the object its geom, at the map's own origin,
/// and its cells. Returns false, having done nothing, if there is no `map`.
bool read_map_object(Fields& fields, AssetCache& assets, Object& object);

}  // namespace simrob::host

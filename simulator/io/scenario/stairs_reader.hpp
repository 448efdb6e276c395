// An object's `stairs`: a straight flight.
#pragma once

#include "core/model/fields.hpp"
#include "core/model/world.hpp"
#include "io/scenario/asset_cache.hpp"

namespace simrob::host {

/// Returns whether it has the key. Its origin is the middle of its foot, and it climbs along its +x.
bool read_stairs_object(Fields& fields, AssetCache& assets, Object& object);

}  // namespace simrob::host
